import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

/** {@code String.format}, {@code java.text} and {@code java.time}. */
final class Formats extends Topic {
  private static LocalDate date() {
    return LocalDate.ofEpochDay(below(60_000) - 20_000);
  }

  @Override
  void run() {
    assert agrees(() -> String.format("%d|%5d|%-6x|%,d|%+08d|%o", i(), n(), i(), l(), i(), l()));
    assert agrees(() -> String.format("%f|%.2f|%10.3e|%g|%,.1f|%a", d(), f(), d(), d(), d(), d()));
    assert agrees(() -> String.format("%s|%-5S|%.1s|%c|%b|%h|%%%n", s(), s(), s(), c(), null, s()));
    assert agrees(() -> all(String.format(Locale.ROOT, "%,.2f", d()), String.format(Locale.ENGLISH, "%,d", l()),
        "%2$s%1$s".formatted(1, 2)));
    assert agrees(() -> worded(() -> String.format("%" + "dsfq-".charAt(below(5)), s())));
    assert agrees(() -> all(new DecimalFormat("#,##0.00").format(d()), new DecimalFormat("0.###E0").format(d()),
        new DecimalFormat().format(l())));
    assert agrees(() -> all(NumberFormat.getInstance().format(d()), NumberFormat.getPercentInstance().format(f())));
    assert agrees(() -> all(NumberFormat.getIntegerInstance(Locale.ROOT).format(d()),
        NumberFormat.getInstance().parse(part() + "1,234.5")));
    assert agrees(() -> MessageFormat.format("{0} of {1,number,integer}", s(), d()));

    assert agrees(() -> date().plusMonths(n()).with(TemporalAdjusters.lastDayOfMonth()).getDayOfWeek());
    assert agrees(() -> worded(() -> LocalDate.of(1999 + n(), n(), 28 + n())));
    assert agrees(() -> all(Period.between(date(), date()), Duration.ofMillis(l()).plusNanos(i()),
        ChronoUnit.WEEKS.between(date(), date())));
    assert agrees(() -> all(Instant.ofEpochMilli(i() * 999L),
        Instant.ofEpochSecond(i()).atOffset(ZoneOffset.ofHours(n()))));
    assert agrees(() -> all(date().atTime(10, 15).plusSeconds(i()), LocalDate.parse("2024-02-" + (27 + below(5)))));
    assert agrees(() -> date().atTime(below(24), 5).format(DateTimeFormatter.ofPattern("EEEE, d MMM yyyy hh:mm a")));
    assert agrees(() -> date().format(DateTimeFormatter.ofLocalizedDate(FormatStyle.values()[below(4)])));
    assert agrees(() -> String.format("%tF %<tB %<ta", date()));
  }
}
