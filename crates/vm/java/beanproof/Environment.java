package beanproof;

/** The environment variables: each is missing or has any value, and keeps that for the whole execution. */
public final class Environment {
  private static final String WHAT = "an environment variable";
  private static Settings known;

  private Environment() {}

  public static String variable(String name) {
    name.getClass();
    Settings entry = Settings.find(known, name);
    if (entry == null) {
      entry = known = new Settings(name, World.chooses(WHAT) ? World.anyString(WHAT) : null, known);
    }
    return (String) entry.value;
  }
}
