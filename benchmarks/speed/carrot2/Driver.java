import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.carrot2.clustering.ClusteringAlgorithm;
import org.carrot2.clustering.Document;
import org.carrot2.clustering.kmeans.BisectingKMeansClusteringAlgorithm;
import org.carrot2.clustering.lingo.LingoClusteringAlgorithm;
import org.carrot2.clustering.stc.STCClusteringAlgorithm;
import org.carrot2.language.LanguageComponents;

/**
 * Keeps Carrot2 warm in one JVM. Reads "algorithm TAB count TAB query", then one "title TAB text"
 * line for each document, and answers with the milliseconds that clustering alone took.
 */
public class Driver {
  public static void main(String[] args) throws Exception {
    LanguageComponents english = LanguageComponents.loader().load().language("English");
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      String[] request = line.split("\t", -1);
      List<Document> documents = new ArrayList<>();
      for (int i = Integer.parseInt(request[1]); i > 0; i--) {
        String[] fields = input.readLine().split("\t", -1);
        documents.add(
            visitor -> {
              visitor.accept("title", fields[0]);
              visitor.accept("text", fields[1]);
            });
      }
      long started = System.nanoTime();
      algorithm(request[0], request[2]).cluster(documents.stream(), english);
      System.out.println((System.nanoTime() - started) / 1e6);
    }
  }

  private static ClusteringAlgorithm algorithm(String name, String query) {
    switch (name) {
      case "Lingo":
        var lingo = new LingoClusteringAlgorithm();
        lingo.queryHint.set(query);
        return lingo;
      case "STC":
        var stc = new STCClusteringAlgorithm();
        stc.queryHint.set(query);
        return stc;
      default:
        var kmeans = new BisectingKMeansClusteringAlgorithm();
        kmeans.queryHint.set(query);
        return kmeans;
    }
  }
}
