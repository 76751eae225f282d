// A bot in Java: pato arena 'cmd:java examples/Bot.java' random
// It reads one state a line, and writes one of that state's legal actions a line. Notes go to System.err.
// It needs nothing but the JDK, so it only picks out "legal". A bot that reads its cards wants a JSON library.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

public class Bot {
    static final Pattern LEGAL = Pattern.compile("\"legal\":\\[([^\\]]*)");
    static final Pattern ACTION = Pattern.compile("\\{[^}]*}");

    /** Calls truco whenever it can, accepts every call, and otherwise takes the first action. */
    static String choose(String state) {
        String list = LEGAL.matcher(state).results().findFirst().orElseThrow().group(1);
        List<String> legal = ACTION.matcher(list).results().map(MatchResult::group).toList();
        for (String liked : List.of("{\"type\":\"truco\"}", "{\"type\":\"accept\"}")) {
            if (legal.contains(liked)) return liked;
        }
        return legal.get(0);
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String state; (state = input.readLine()) != null; ) {
            System.out.println(choose(state));
            System.out.flush();
        }
    }
}
