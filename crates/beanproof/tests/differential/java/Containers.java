import java.math.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Collections, streams, enums and big numbers. */
final class Containers extends Topic {
  enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

  record Pair(int number, String name) {}

  private volatile int count;

  private static List<Integer> list() {
    List<Integer> list = new ArrayList<>();
    for (int value : ints()) {
      list.add(value);
    }
    return list;
  }

  private static Map<String, Integer> fill(Map<String, Integer> map) {
    for (int entry = 0; entry < 20; entry++) {
      map.merge(text(below(3)), entry, Integer::sum);
    }
    map.remove("a");
    return map;
  }

  @Override
  void run() {
    assert agrees(() -> worded(() -> list().get(n())));
    assert agrees(() -> {
      List<Integer> list = list();
      list.remove(n());
      list.add(n(), i());
      Collections.sort(list);
      return list;
    });
    assert agrees(() -> {
      List<Integer> list = new LinkedList<>(list());
      Collections.reverse(list);
      return list.subList(n(), n());
    });
    assert agrees(() -> { List<Integer> list = list(); list.forEach(list::add); return list; });
    assert agrees(() -> List.of(i(), i()).set(0, 1));
    assert agrees(() -> all(new HashSet<>(list()), new TreeSet<>(list()).headSet(i()), new LinkedHashSet<>(list())));
    assert agrees(() -> all(new PriorityQueue<>(list()).poll(), new ArrayDeque<>(list()).removeLast(),
        new Vector<>(list())));
    assert agrees(() -> all(fill(new HashMap<>()), fill(new TreeMap<>()), fill(new Hashtable<>())));
    assert agrees(() -> all(fill(new ConcurrentHashMap<>()), fill(new LinkedHashMap<>())));
    assert agrees(() -> all(Map.of("a", 1, "b", 2).get(part()), Set.of(1, 2, 3).contains(n()),
        Optional.of(i()).filter(x -> x > 0)));
    assert agrees(() -> all(new ConcurrentLinkedQueue<>(list()).poll(), new ConcurrentLinkedDeque<>(list()),
        new CopyOnWriteArrayList<>(list())));
    assert agrees(() -> new LinkedBlockingQueue<>(list()).poll());
    assert agrees(() -> {
      ReentrantLock lock = new ReentrantLock();
      lock.lock();
      return all(lock.isLocked(), lock.tryLock(), lock.getHoldCount());
    });
    assert agrees(() -> { LongAdder sum = new LongAdder(); sum.add(l()); sum.increment(); return sum.sum(); });
    assert agrees(() -> {
      Containers cell = new Containers();
      return AtomicIntegerFieldUpdater.newUpdater(Containers.class, "count").addAndGet(cell, i());
    });
    assert agrees(() -> {
      BitSet bits = BitSet.valueOf(bytes(11));
      bits.flip(below(99));
      return all(bits, bits.toByteArray());
    });
    assert agrees(() -> {
      int[] values = new Random(l()).ints(60).toArray();
      Arrays.sort(values);
      return all(values[7], Arrays.binarySearch(values, i()));
    });
    assert agrees(() -> all(new UUID(l(), l()), Base64.getEncoder().encodeToString(bytes(5)),
        Arrays.deepToString(all(ints(), s()))));

    assert agrees(() -> list().stream().filter(x -> x % 2 == 0).map(String::valueOf).sorted()
        .collect(Collectors.joining(",")));
    assert agrees(() -> list().stream().collect(Collectors.groupingBy(x -> x & 3, Collectors.counting())));
    assert agrees(() -> list().stream().flatMap(x -> Stream.of(x, -x)).distinct().limit(n()).toList());
    assert agrees(() -> all(IntStream.of(ints()).summaryStatistics().getAverage(), s().chars().sum(),
        DoubleStream.of(d(), d()).max()));

    assert agrees(() -> all(Suit.values()[n()], EnumSet.range(Suit.CLUBS, Suit.HEARTS),
        new EnumMap<>(Map.of(Suit.SPADES, 1))));
    assert agrees(() -> worded(() -> Suit.valueOf(below(2) == 0 ? "HEARTS" : part())));
    assert agrees(() -> {
      Pair pair = new Pair(i(), s());
      return all(pair, pair.hashCode(), pair.equals(new Pair(i(), s())));
    });

    assert agrees(() -> BigInteger.valueOf(l()).pow(below(9)).add(BigInteger.valueOf(l()))
        .divideAndRemainder(BigInteger.valueOf(l())));
    assert agrees(() -> new BigInteger(bytes(20)).modPow(BigInteger.valueOf(below(999)), BigInteger.valueOf(l()))
        .toString(2 + below(35)));
    assert agrees(() -> all(new BigInteger(bytes(12)).gcd(BigInteger.valueOf(l())),
        new BigInteger(bytes(9)).abs().sqrt().doubleValue()));
    assert agrees(() -> BigDecimal.valueOf(l(), below(9)).divide(BigDecimal.valueOf(i()), MathContext.DECIMAL64));
    assert agrees(() -> BigDecimal.valueOf(d()).setScale(below(4), RoundingMode.values()[below(8)])
        .stripTrailingZeros().toPlainString());
    assert agrees(() -> all(new BigDecimal(f()).doubleValue(), new BigDecimal(part())));
  }
}
