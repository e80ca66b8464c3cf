//! Decides whether a path condition can hold, and finds values for which it does.
