import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Concrete work on the JDK's collections. */
public class Containers {
    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < Size.N; round++) {
            List<Integer> list = new ArrayList<>();
            Map<Integer, Integer> counts = new HashMap<>();
            TreeMap<Integer, Integer> sorted = new TreeMap<>();
            ArrayDeque<Integer> queue = new ArrayDeque<>();
            for (int i = 0; i < 1000; i++) {
                int key = (i * 7919 + round) % 613;
                list.add(key);
                counts.merge(key, 1, Integer::sum);
                sorted.put(key, i);
                queue.addLast(i);
            }
            Collections.sort(list);
            for (int key : list) {
                sum += counts.get(key) + sorted.floorKey(key) + queue.removeFirst();
            }
        }
        assert sum != 0;
    }
}
