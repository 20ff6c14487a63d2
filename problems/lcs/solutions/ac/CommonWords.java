import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Walks the table back from the texts' ends, so it breaks ties otherwise than table.cpp. */
public class CommonWords {
    public static void main(String[] args) throws IOException {
        List<List<String>> texts = new ArrayList<>();
        List<String> text = new ArrayList<>();
        for (String word : Files.readString(Path.of("Input.txt")).trim().split("\\s+")) {
            if (word.equals("#")) {
                texts.add(text);
                text = new ArrayList<>();
            } else {
                text.add(word);
            }
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i + 1 < texts.size(); i += 2) {
            lines.add(String.join(" ", longest(texts.get(i), texts.get(i + 1))));
        }
        Files.write(Path.of("Output.txt"), lines);
    }

    private static Deque<String> longest(List<String> a, List<String> b) {
        int[][] best = new int[a.size() + 1][b.size() + 1];
        for (int i = 1; i <= a.size(); i++) {
            for (int j = 1; j <= b.size(); j++) {
                boolean same = a.get(i - 1).equals(b.get(j - 1));
                best[i][j] = same ? best[i - 1][j - 1] + 1 : Math.max(best[i - 1][j], best[i][j - 1]);
            }
        }
        Deque<String> words = new ArrayDeque<>();
        for (int i = a.size(), j = b.size(); best[i][j] > 0; ) {
            if (best[i - 1][j] == best[i][j]) {
                i--;
            } else if (best[i][j - 1] == best[i][j]) {
                j--;
            } else {
                words.addFirst(a.get(--i));
                j--;
            }
        }
        return words;
    }
}
