package beanproof.harness;

/** The body of this class is also written into tests, so it is Java 8 and imports nothing. */
final class Fakes {
    /**
     * Implements an interface of the servlet API. {@code script} has questions, each followed by its answer. Those to
     * one question are given in turn, and the next is due after a call of a method that returns nothing.
     */
    static <T> T fake(Class<T> type, Object... script) {
        java.util.List<Object> unused = new java.util.ArrayList<>(java.util.Arrays.asList(script));
        java.util.Map<String, Object> given = new java.util.HashMap<>();
        java.lang.reflect.InvocationHandler handler = (self, method, arguments) -> {
            Class<?> result = method.getReturnType();
            if (method.getDeclaringClass() == Object.class) {
                return result == boolean.class ? self == arguments[0] : result == int.class ? (Object) 0 : "a fake";
            } else if (result == void.class) {
                given.clear();
                return null;
            } else if (result.isInterface() && result.getName().matches("(javax|jakarta)\\.servlet\\..*")) {
                return fake(result, script);
            }
            boolean hasKey = arguments != null && method.getParameterTypes()[0] == String.class;
            String question = type.getSimpleName() + "." + method.getName() + "(" + (hasKey ? arguments[0] : "") + ")";
            for (int i = 0; i < unused.size() && !given.containsKey(question); i += 2) {
                if (question.equals(unused.get(i))) {
                    unused.remove(i);
                    given.put(question, unused.remove(i));
                }
            }
            Object answer = given.get(question);
            if (result == java.io.PrintWriter.class) {
                answer = new java.io.PrintWriter(new java.io.StringWriter());
            } else if (answer instanceof String && result == java.io.BufferedReader.class) {
                answer = new java.io.BufferedReader(new java.io.StringReader((String) answer));
            } else if (answer instanceof String && result == String[].class) {
                answer = new String[] {(String) answer};
            }
            given.put(question, answer);
            return answer;
        };
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
