package beanproof.harness;

import beanproof.world.Choice;
import beanproof.world.Feed;
import beanproof.world.Script;

/** Gives the stand-ins for the outside world the inputs of a run. Only a run that injects loads it. */
final class Injection implements Script {
    private final Run run;

    private Injection(Run run) {
        this.run = run;
    }

    static void install(Run run) {
        Choice.script = new Injection(run);
        System.setIn(Feed.standardInput());
    }

    @Override
    public char nextType() {
        return run.nextType();
    }

    @Override
    public long nextBits(char type) {
        return run.nextBits(type);
    }

    @Override
    public String nextString() {
        return run.nextString();
    }

    @Override
    public boolean isInCheckedMethod() {
        int framesOfProgram = 0;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("beanproof.")) {
                framesOfProgram++;
            }
        }
        return Thread.currentThread() == Caller.callingThread && framesOfProgram == 1;
    }

    @Override
    public void assumptionFailed() {
        run.assumptionFailed();
    }
}
