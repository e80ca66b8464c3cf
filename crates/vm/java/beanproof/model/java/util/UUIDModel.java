package beanproof.model.java.util;

import beanproof.World;
import java.util.UUID;

/** Random identifiers. */
public final class UUIDModel {
  private static final String WHAT = "a random UUID";

  private UUIDModel() {}

  /** Any identifier of version 4 and the standard variant. */
  public static UUID randomUUID() {
    return new UUID(World.anyLong(WHAT) & ~0xF000L | 0x4000L, World.anyLong(WHAT) >>> 2 | Long.MIN_VALUE);
  }
}
