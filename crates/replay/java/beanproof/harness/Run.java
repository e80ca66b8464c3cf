package beanproof.harness;

import beanproof.boot.Dispatch;
import org.sosy_lab.sv_benchmarks.InputSource;

/** The one run of the program in this JVM: feeds its inputs, and reports its first violation. */
final class Run extends InputSource implements Thread.UncaughtExceptionHandler {
    private static final char STRING = 'L';

    static Run active;

    private final Channel channel;
    private final boolean watchesAssertions;
    private final boolean dispatchIsPatched;
    private final boolean injectsWorld;
    /** A debugger should see the failure thrown, so the run goes on after it. */
    private final boolean isDebugged;
    private final Message inputs;
    private int inputsUsed;
    private Thread violator;
    private StackTraceElement[] violationTrace;

    private Run(Channel channel, Message request) {
        this.channel = channel;
        watchesAssertions = request.take(1) != 0;
        dispatchIsPatched = request.take(1) != 0;
        injectsWorld = request.take(1) != 0;
        isDebugged = request.take(1) != 0;
        inputs = request;
    }

    static void begin(Channel channel, Message request) {
        active = new Run(channel, request);
        InputSource.current = active;
        if (active.injectsWorld) {
            Injection.install(active);
        }
        if (active.dispatchIsPatched) {
            Dispatch.observer = active;
        } else {
            Thread.setDefaultUncaughtExceptionHandler(active);
        }
        channel.send(new Message(Message.STARTED));
    }

    @Override
    public synchronized long nextBits(char descriptor) {
        advanceTo(descriptor);
        return inputs.take(8);
    }

    @Override
    public synchronized String nextString() {
        advanceTo(STRING);
        return inputs.takeString();
    }

    synchronized char nextType() {
        return inputs.hasMore() ? (char) inputs.peek() : 0;
    }

    private void advanceTo(char type) {
        if (!inputs.hasMore() || inputs.take(1) != type) {
            assumptionFailed();
        }
        inputsUsed++;
    }

    @Override
    public void assumptionFailed() {
        throw channel.finish(new Message(Message.END));
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (watchesAssertions ? thrown instanceof AssertionError : thrown instanceof RuntimeException) {
            // The program may have overridden both methods, with code that throws.
            StackTraceElement[] trace = {};
            try {
                trace = thrown.getStackTrace().clone();
            } catch (Throwable overridden) {
                // The violation stands without its frames.
            }
            if (reportIfFirst(thrown.getClass().getName(), trace)) {
                reportDetail(thrown);
            }
        } else if (thrown instanceof StackOverflowError) {
            channel.send(new Message(Message.STACK_OVERFLOW));
        } else if (thrown instanceof OutOfMemoryError) {
            channel.send(new Message(Message.OUT_OF_MEMORY));
        }
        if (!dispatchIsPatched) {
            // As the JVM does with no handler. It calls the exception's methods, which may be the program's.
            thrown.printStackTrace();
        }
    }

    /** The condition of the first {@code assert} to fail was false. Its message is yet to be evaluated. */
    void assertionFailed(StackTraceElement[] trace) {
        if (!watchesAssertions) {
            throw channel.finish(new Message(Message.ASSERTION_NOT_WATCHED));
        }
        reportIfFirst(AssertionError.class.getName(), trace);
    }

    /** If evaluating the first message threw or failed an assertion itself, this error is another statement's. */
    void assertionErrorCreated(AssertionError error) {
        if (isAtViolation(error.getStackTrace())) {
            reportDetail(error);
        }
    }

    private synchronized boolean isAtViolation(StackTraceElement[] trace) {
        // The violation's trace has one more frame: the initializer of FailedAssertion.
        if (violator != Thread.currentThread() || trace.length == 0 || violationTrace.length < 2) {
            return false;
        }
        // A statement may span lines, so the innermost frames are compared by method.
        boolean same = trace[0].getClassName().equals(violationTrace[1].getClassName())
                && trace[0].getMethodName().equals(violationTrace[1].getMethodName());
        for (int i = 1; same && i < trace.length && i + 1 < violationTrace.length; i++) {
            same = trace[i].equals(violationTrace[i + 1]);
        }
        return same;
    }

    private synchronized boolean reportIfFirst(String exception, StackTraceElement[] trace) {
        if (violator != null) {
            return false;
        }
        Message report = new Message(Message.VIOLATION).putString(exception).put(inputsUsed, 4);
        for (StackTraceElement frame : trace) {
            if (frame != null) {
                report.putString(frame.getClassName()).putString(frame.getMethodName());
                report.putOptional(frame.getFileName()).put(Math.max(0, frame.getLineNumber()), 4);
            }
        }
        channel.send(report);
        violator = Thread.currentThread();
        violationTrace = trace;
        return true;
    }

    private void reportDetail(Throwable thrown) {
        String message = null;
        try {
            message = thrown.getMessage();
        } catch (Throwable overridden) {
            // The violation stands without its message.
        }
        Message detail = new Message(Message.DETAIL).putOptional(message);
        if (!isDebugged) {
            throw channel.finish(detail);
        }
        channel.send(detail);
    }
}
