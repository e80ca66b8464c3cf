// valid-assert: safe
// no-runtime-exception: safe
import java.lang.reflect.Method;

public class Main {
  interface Triple {
    void none();

    void one(int a);

    void two(int a, int b);
  }

  public static void main(String[] args) {
    int parameters = 0;
    for (Method method : Triple.class.getDeclaredMethods()) {
      parameters += method.getParameterCount();
    }
    assert parameters == 3;
  }
}
