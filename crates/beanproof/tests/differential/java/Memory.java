import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Array copies, and what goes through {@code Unsafe} or a {@code VarHandle}. */
final class Memory extends Topic {
  private static byte small;
  private double real;

  private static ByteOrder order() {
    return below(2) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  private static Object copy(Object source, Object target) {
    System.arraycopy(source, 0, target, 0, n());
    return target;
  }

  @Override
  void run() {
    assert agrees(() -> new AtomicInteger(i()).addAndGet(i()));
    assert agrees(() -> {
      AtomicLong cell = new AtomicLong(n());
      return all(cell.compareAndSet(n(), l()), cell.getAndIncrement(), cell.get());
    });
    assert agrees(() -> {
      AtomicBoolean cell = new AtomicBoolean(n() > 1);
      return all(cell.compareAndSet(true, false), cell.getAndSet(true));
    });
    assert agrees(() -> {
      AtomicReference<Integer> cell = new AtomicReference<>(n());
      return all(cell.compareAndSet(n(), 9), cell.get());
    });
    assert agrees(() -> {
      AtomicIntegerArray cells = new AtomicIntegerArray(4);
      cells.addAndGet(n(), i());
      return worded(() -> cells.get(n()));
    });
    assert agrees(() -> {
      AtomicReferenceArray<String> cells = new AtomicReferenceArray<>(4);
      cells.set(n(), "x");
      return cells.get(n());
    });
    assert agrees(() -> {
      Memory cell = new Memory();
      VarHandle real = MethodHandles.lookup().findVarHandle(Memory.class, "real", double.class);
      real.set(cell, n());
      return all(real.compareAndSet(cell, 0.0, d()), (double) real.getAndAdd(cell, 1), cell.real);
    });
    assert agrees(() -> {
      VarHandle small = MethodHandles.lookup().findStaticVarHandle(Memory.class, "small", byte.class);
      small.setRelease((byte) i());
      return all((int) small.getAndBitwiseXor((byte) i()), (byte) small.getAndAdd((byte) i()), Memory.small);
    });
    assert agrees(() -> {
      byte[] bytes = bytes(12);
      VarHandle view = MethodHandles.byteArrayViewVarHandle(long[].class, order());
      view.set(bytes, tied(below(5)), l());
      return all(bytes, (long) view.get(bytes, tied(below(5))));
    });
    assert agrees(() -> {
      ByteBuffer buffer = ByteBuffer.wrap(bytes(10)).order(order());
      return all(buffer.getInt(n()), buffer.getChar(n()), buffer.getDouble(1));
    });
    assert agrees(() -> ByteBuffer.allocate(10).order(order()).putShort((short) i()).putInt(n(), i()).putFloat(6, 1.5f)
        .array());
    assert agrees(() -> {
      int[] target = new int[2];
      ByteBuffer.wrap(bytes(8)).order(order()).asIntBuffer().get(target);
      return target;
    });

    assert agrees(() -> { int[] target = ints(); System.arraycopy(ints(), n(), target, n(), n()); return target; });
    assert agrees(() -> {
      int[] cells = {i(), 2, 3, i(), 5, 6, 7};
      System.arraycopy(cells, n(), cells, n(), n());
      return cells;
    });
    assert agrees(() -> {
      Object[] cells = {"a", "b", 3, null, 5L, "f"};
      System.arraycopy(cells, n(), cells, n(), n());
      return cells;
    });
    assert agrees(() -> {
      String[] target = new String[5];
      return all(outcome(() -> copy(new Object[] {"a", null, 3, "d"}, target)), target);
    });
    assert agrees(() -> all(outcome(() -> copy(new int[4], new long[4])), outcome(() -> copy("a", new int[4])),
        worded(() -> copy(null, null))));
    assert agrees(() -> Arrays.copyOf(ints(), tied(below(8) - 1)));
    assert agrees(() -> Arrays.copyOfRange(ints(), n(), tied(below(8))));
    assert agrees(() -> ints().clone());
    assert agrees(() -> {
      byte[] bytes = bytes(10), other = bytes.clone();
      other[n() & 7]++;
      return Arrays.mismatch(bytes, other);
    });
    assert agrees(() -> all(Arrays.equals(new double[] {d(), Double.NaN}, new double[] {d(), Double.NaN}),
        Arrays.hashCode(ints())));
    assert agrees(() -> worded(() -> Objects.checkIndex(n(), n())));
    assert agrees(() -> worded(() -> Objects.checkFromToIndex(n(), n(), n())));
    assert agrees(() -> worded(() -> Objects.checkFromIndexSize(n(), n(), l())));
  }
}
