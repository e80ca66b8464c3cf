/** Concrete work on text: building, concatenating, searching, splitting and parsing. */
public class Strings {
    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < Size.N; round++) {
            StringBuilder table = new StringBuilder();
            for (int row = 0; row < 300; row++) {
                table.append("key").append(row).append(" = ").append(row * round).append(';');
            }
            for (String row : table.toString().split(";")) {
                int sign = row.indexOf('=');
                String key = row.substring(0, sign).trim().toUpperCase();
                String label = key + ":" + round;
                sum += Integer.parseInt(row.substring(sign + 2)) + label.replace('K', 'k').hashCode();
                for (int at = 0; at < label.length(); at++) {
                    sum += Character.isDigit(label.charAt(at)) ? 1 : 0;
                }
                sum += key.equals("KEY7") || label.endsWith("9") ? 1 : 0;
            }
        }
        assert sum != 0;
    }
}
