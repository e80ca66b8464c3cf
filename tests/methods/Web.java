import java.io.IOException;
import javax.servlet.http.*;
import org.springframework.web.bind.annotation.*;

public class Web {
    public static class Pages {
        // violation ArithmeticException
        @GetMapping("/pages")
        int pages(@RequestParam int total, @RequestParam int size) { return total / size; }

        // safe
        @GetMapping("/required")
        public int required(@RequestParam String name) { return name == null ? 1 / 0 : name.length(); }

        // violation NullPointerException
        @GetMapping("/optional")
        public int optional(@RequestParam(required = false) String name) { return name.length(); }

        // violation StringIndexOutOfBoundsException
        @PostMapping("/users/{id}")
        public String user(@PathVariable String id) { return id.startsWith("u-") ? id.substring(3) : id; }
    }

    @SuppressWarnings("serial")
    public static class Login extends HttpServlet {
        // violation AssertionError
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            if ("admin".equals(request.getParameter("user"))) assert !"1".equals(request.getHeader("X-Debug"));
            response.getWriter().println("done");
        }

        // violation NullPointerException
        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response) {
            response.setStatus(request.getParameter("id").length());
        }

        // safe
        @Override
        protected void doPut(HttpServletRequest request, HttpServletResponse response) {
            if (request.getParameter("id") != null) response.setStatus(request.getParameter("id").length());
        }
    }

    @SuppressWarnings("serial")
    public static class Newer extends jakarta.servlet.http.HttpServlet {
        // violation NumberFormatException
        @Override
        protected void doGet(jakarta.servlet.http.HttpServletRequest request, jakarta.servlet.http.HttpServletResponse response) {
            String page = request.getParameter("page");
            if (page != null) response.setStatus(Integer.parseInt(page));
        }
    }
}
