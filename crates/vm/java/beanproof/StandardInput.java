package beanproof;

import beanproof.world.Feed;

/** Sets up {@code System.in} when it is initialized. */
final class StandardInput {
  static {
    Vm.set(Vm.statics(System.class), "in", Feed.standardInput());
  }

  private StandardInput() {}
}
