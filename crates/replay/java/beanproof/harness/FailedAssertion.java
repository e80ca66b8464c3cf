package beanproof.harness;

/** What a rewritten {@code assert} statement creates. It has the constructors that compilers call for one. */
public final class FailedAssertion extends AssertionError {
    private static final long serialVersionUID = 1;

    // The first `new` runs this, before the statement's message is evaluated.
    static {
        Run.active.assertionFailed(new Throwable().getStackTrace());
    }

    public FailedAssertion() {
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(Object detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(boolean detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(char detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(int detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(long detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(float detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }

    public FailedAssertion(double detail) {
        super(detail);
        Run.active.assertionErrorCreated(this);
    }
}
