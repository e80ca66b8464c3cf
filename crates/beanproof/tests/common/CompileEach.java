import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles many programs in one JVM. Takes the class path, and then a source and a class folder for each program. */
final class CompileEach {
    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i += 2) {
            Path unfinished = Files.createDirectories(Path.of(args[i + 1] + ".unfinished"));
            List<String> options = new ArrayList<>(List.of("-g", "-encoding", "UTF-8", "-proc:none"));
            options.addAll(List.of("-cp", args[0], "-d", unfinished.toString()));
            // javac refuses any file that is no source, so a program with resources gets no class folder.
            try (Stream<Path> files = Files.walk(Path.of(args[i]))) {
                files.filter(Files::isRegularFile).forEach(file -> options.add(file.toString()));
            }
            OutputStream ignored = OutputStream.nullOutputStream();
            if (ToolProvider.getSystemJavaCompiler().run(null, ignored, ignored, options.toArray(String[]::new)) == 0) {
                Files.move(unfinished, Path.of(args[i + 1]));
            }
        }
    }
}
