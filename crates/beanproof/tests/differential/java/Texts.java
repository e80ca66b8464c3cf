import java.io.*;
import java.net.*;
import java.nio.charset.*;
import java.util.*;
import java.util.regex.*;

/** Regular expressions, charsets, readers and writers, and numbers from and to text. */
final class Texts extends Topic {
  @Override
  void run() {
    assert agrees(() -> all(s().matches("[ab]*\\s?.*"), s().replaceAll("(a+)|\\p{L}", "<$1>"), s().split("\\s+")));
    assert agrees(() -> {
      Matcher matcher = Pattern.compile("(?i)(?<x>a)(b*)").matcher(s());
      return all(matcher.find(), matcher.group("x"));
    });
    assert agrees(() -> worded(() -> Pattern.compile("(" + part() + "[)".charAt(below(2))).pattern()));
    assert agrees(() -> all(s().toUpperCase(), s().toLowerCase(), s().toUpperCase(Locale.ROOT),
        s().toLowerCase(Locale.GERMANY)));
    assert agrees(() -> all(s().strip(), s().isBlank(), s().compareToIgnoreCase(s()), s().codePoints().count(),
        s().lines().toList()));
    assert agrees(() -> s().replace(part(), part()));
    assert agrees(() -> new StringTokenizer(s()).nextToken());
    assert agrees(() -> {
      int point = below(0x20000);
      return all(Character.getType(point), Character.toLowerCase(point), Character.toString(point));
    });

    assert agrees(() -> all(Double.toString(d()), Float.toString(f()), Double.toHexString(d()), "" + d() + f()));
    assert agrees(() -> all(Double.parseDouble("" + d()), Float.parseFloat("" + d()), Double.valueOf(i() + "e" + n())));
    assert agrees(() -> worded(() -> Long.parseLong(part() + i(), 2 + below(35))));
    assert agrees(() -> all(Long.toUnsignedString(l()), Long.toString(l(), below(40)), Integer.toBinaryString(i()),
        Integer.decode("0x" + n())));
    assert agrees(() -> all(Math.sin(d()), Math.pow(d(), d()), StrictMath.log(d()), Math.hypot(d(), d()),
        Math.ulp(d()), Math.fma(f(), f(), f())));

    assert agrees(() -> all(Charset.defaultCharset(), Locale.getDefault(),
        Locale.getDefault(Locale.Category.FORMAT) == Locale.US));
    assert agrees(() -> all(s().getBytes(), new String(bytes(5)), s().getBytes("ISO-8859-1"),
        s().getBytes(StandardCharsets.UTF_16)));
    assert agrees(() -> all(new String(bytes(6), "utf8"), new String(bytes(4), "US-ASCII"),
        new String(bytes(4), "windows-1252")));
    assert agrees(() -> StandardCharsets.UTF_8.newDecoder().decode(java.nio.ByteBuffer.wrap(bytes(2))).toString());
    assert agrees(() -> new BufferedReader(new InputStreamReader(new ByteArrayInputStream((s() + "\n" + s())
        .getBytes()))).readLine());
    assert agrees(() -> {
      var bytes = new ByteArrayOutputStream();
      var out = new PrintStream(bytes, true);
      out.println(s());
      out.print(d());
      return bytes.toByteArray();
    });
    assert agrees(() -> {
      var text = new StringWriter();
      new PrintWriter(text).append(s()).printf("%s%n", i());
      return text.toString();
    });
    assert agrees(() -> {
      var out = new PrintWriter(System.err);
      out.print("");
      out.flush();
      return new OutputStreamWriter(System.err).getEncoding();
    });
    assert agrees(() -> {
      var bytes = new ByteArrayOutputStream();
      var out = new DataOutputStream(bytes);
      out.writeLong(l());
      out.writeUTF(s());
      var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
      return all(in.readInt(), in.readFloat(), in.readUTF());
    });
    assert agrees(() -> all(URLEncoder.encode(s(), "UTF-8"),
        URLDecoder.decode("%C3%A9+%" + part(), StandardCharsets.UTF_8)));
    assert agrees(() -> URI.create("http://example.org/a/../b?q=" + n()).normalize());
    assert agrees(() -> {
      Scanner scanner = new Scanner(i() + " 1,234.5 " + s());
      return all(scanner.nextInt(), scanner.nextDouble(), scanner.next());
    });
  }
}
