import org.sosy_lab.sv_benchmarks.Verifier;

/** Builds a list of N nodes, and then changes and reads it on each of sixteen paths. */
public class Heap {
    static class Node {
        int value;
        Node next;
    }

    public static void main(String[] args) {
        Node first = null;
        for (int i = 0; i < Size.N; i++) {
            Node node = new Node();
            node.next = first;
            first = node;
        }
        int marked = 0;
        Node cursor = first;
        for (int i = 0; i < 4; i++) {
            if (Verifier.nondetBoolean()) {
                cursor.value = 1;
                cursor = cursor.next;
                marked++;
            }
        }
        for (Node node = first; node != null; node = node.next) {
            marked -= node.value;
        }
        assert marked == 0;
    }
}
