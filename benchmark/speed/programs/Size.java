/** How much work a program here does. The measurement compiles each with a size of its own. */
class Size {
    static final int N = 1;
}
