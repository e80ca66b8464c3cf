package beanproof.harness;

/**
 * The main class of the confined JVM. It answers questions until it is told to run the program, which it then does on
 * this thread. Nothing on the way there may use {@code invokedynamic}, which would double the time to start.
 */
public final class Harness {
    private Harness() {}

    /** Takes the two pipes, the program's main class (empty for calls) and the JDK's feature version. */
    public static void main(String[] args) throws Throwable {
        Channel channel = new Channel(args[0], args[1]);
        String mainClass = args[2];
        boolean flexibleMain = Integer.parseInt(args[3]) >= 25;
        // The first entry is the harness.
        String classPath = System.getProperty("java.class.path");
        System.setProperty("java.class.path", classPath.substring(classPath.indexOf(':') + 1));
        System.setProperty("sun.java.command", mainClass);
        ProgramLoader loader = new ProgramLoader(channel);
        Message call = null;
        while (true) {
            Message request = channel.receive();
            Message answer = new Message(Message.ANSWER);
            switch ((char) request.take(1)) {
                case Message.LINK:
                    link(request, answer, loader, mainClass, flexibleMain);
                    break;
                case Message.WARM_POOL:
                    StringPool.warm(mainClass, loader);
                    break;
                case Message.IS_POOLED:
                    answer.put(StringPool.contains(request.takeString()) ? 1 : 0, 1);
                    break;
                case Message.MATH:
                    answer.put(Double.doubleToRawLongBits(MathFunctions.evaluate(request)), 8);
                    break;
                case Message.PROPERTY:
                    String key = request.takeString();
                    answer.putOptional(key.isEmpty() ? null : System.getProperty(key));
                    break;
                case Message.CALL:
                    call = request;
                    continue;
                case Message.RUN:
                    Launcher launcher = call == null ? new Launcher(mainClass, loader, flexibleMain) : null;
                    Thread.currentThread().setContextClassLoader(loader);
                    Run.begin(channel, request);
                    // What the program throws leaves this thread as it would leave the program's own main thread.
                    if (launcher != null) {
                        launcher.run();
                    } else {
                        new Caller(call, loader).callTarget();
                    }
                    return;
                case Message.OBSERVE:
                    Thread.currentThread().setContextClassLoader(loader);
                    Observer.observe(request, loader, answer);
                    break;
                case Message.MOVE_ABROAD:
                    Observer.moveAbroad();
                    break;
                default:
                    throw new InternalError();
            }
            channel.send(answer);
        }
    }

    /** Answers with the JVM's complaint, if any, and then the class that it is about unless that is the main class. */
    private static void link(
            Message request, Message answer, ProgramLoader loader, String mainClass, boolean flexibleMain) {
        String name = null;
        try {
            if (!mainClass.isEmpty()) {
                new Launcher(mainClass, loader, flexibleMain);
            }
            while (request.hasMore()) {
                name = request.takeString();
                loader.link(name);
            }
            answer.putOptional(null);
        } catch (NoSuchMethodException refusal) {
            answer.putOptional(refusal.getMessage()).putOptional(name);
        } catch (Throwable failure) {
            answer.putOptional(failure.toString()).putOptional(name);
        }
    }
}
