//! Searches a program's executions and turns the evidence into a verdict.
