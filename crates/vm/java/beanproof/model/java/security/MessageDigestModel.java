package beanproof.model.java.security;

import beanproof.Vm;
import java.security.MessageDigest;
import java.security.Provider;
import java.util.Locale;

/** The digests of the JDK's first provider, by their standard names. They run its bytecode, and have no provider. */
public final class MessageDigestModel {
  private MessageDigestModel() {}

  public static void initializeClass() {}

  public static Object getInstance(String algorithm) {
    if (algorithm == null) {
      throw new NullPointerException("null algorithm name");
    }
    Vm.relyOnDefaultProviders();
    Object digest = Vm.allocate(Vm.jdkClass("java/security/MessageDigest$Delegate$CloneableDelegate"));
    Vm.set(digest, "digestSpi", Vm.construct("sun.security.provider." + implementation(algorithm)));
    Vm.call("java/security/MessageDigest.<init>(Ljava/lang/String;)V", digest, algorithm);
    return digest;
  }

  private static String implementation(String algorithm) {
    return switch (algorithm.toUpperCase(Locale.ROOT)) {
      case "MD2" -> "MD2";
      case "MD5" -> "MD5";
      case "SHA", "SHA1", "SHA-1" -> "SHA";
      case "SHA-224" -> "SHA2$SHA224";
      case "SHA-256" -> "SHA2$SHA256";
      case "SHA-384" -> "SHA5$SHA384";
      case "SHA-512" -> "SHA5$SHA512";
      case "SHA-512/224" -> "SHA5$SHA512_224";
      case "SHA-512/256" -> "SHA5$SHA512_256";
      case "SHA3-224" -> "SHA3$SHA224";
      case "SHA3-256" -> "SHA3$SHA256";
      case "SHA3-384" -> "SHA3$SHA384";
      case "SHA3-512" -> "SHA3$SHA512";
      default -> throw Vm.unsupported("the look-up of a digest by another name than a standard one");
    };
  }

  public static Provider getProvider(MessageDigest digest) {
    throw Vm.unsupported("the provider of a digest");
  }

  public static String toString(MessageDigest digest) {
    throw Vm.unsupported("the provider of a digest");
  }
}
