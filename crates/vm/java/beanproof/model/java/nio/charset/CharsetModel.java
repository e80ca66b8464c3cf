package beanproof.model.java.nio.charset;

import beanproof.Vm;
import java.nio.charset.Charset;

/** The default charset is UTF-8. */
public final class CharsetModel {
  private CharsetModel() {}

  public static Charset defaultCharset() {
    Vm.relyOnDefaultCharset();
    return Vm.get(Vm.statics(Vm.jdkClass("sun/nio/cs/UTF_8")), "INSTANCE");
  }
}
