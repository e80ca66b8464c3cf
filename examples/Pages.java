/** A class with no harness, for {@code beanproof check}. One method can crash, and one cannot. */
public class Pages {
  private final int size;

  public Pages(int size) {
    if (size <= 0) {
      throw new IllegalArgumentException("a page needs room");
    }
    this.size = size;
  }

  public int count(int items) {
    return items / size + (items % size == 0 ? 0 : 1);
  }

  public String page(String text, int number) {
    if (number < 0 || number >= count(text.length())) {
      throw new IllegalArgumentException("no such page");
    }
    return text.substring(number * size, (number + 1) * size);
  }
}
