import static java.util.stream.Collectors.toMap;

import java.io.Reader;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.charfilter.MappingCharFilter;
import org.apache.lucene.analysis.charfilter.NormalizeCharMap;
import org.apache.lucene.analysis.cjk.*;
import org.apache.lucene.analysis.email.UAX29URLEmailTokenizer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.pattern.*;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.index.analysis.*;
import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.elasticsearch.plugins.AnalysisPlugin;
import org.elasticsearch.plugins.Plugin;

/**
 * Elasticsearch's test distribution has Lucene's analyzers, but not the module that names them.
 * This plugin names those that es_mappings/ uses, and those of its own index of users.
 */
public class LuceneAnalysis extends Plugin implements AnalysisPlugin {
    /** From the build: "english" to "org.apache.lucene.analysis.en.EnglishAnalyzer", and so on. */
    private static final String ANALYZERS = "@ANALYZERS@";

    private static final int ALL_CJK_SCRIPTS = 0b1111;

    record Filter(String name, UnaryOperator<TokenStream> wrap)
            implements NormalizingTokenFilterFactory {
        public TokenStream create(TokenStream tokens) {
            return wrap.apply(tokens);
        }
    }

    record CharFilter(String name, UnaryOperator<Reader> wrap)
            implements NormalizingCharFilterFactory {
        public Reader create(Reader text) {
            return wrap.apply(text);
        }
    }

    record Provided(String name, AnalyzerScope scope, Analyzer get)
            implements AnalyzerProvider<Analyzer> {}

    public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
        return Map.of(
                "asciifolding", filter((in, given) -> new ASCIIFoldingFilter(in)),
                "cjk_width", filter((in, given) -> new CJKWidthFilter(in)),
                "cjk_bigram", filter((in, given) -> new CJKBigramFilter(
                        in, ALL_CJK_SCRIPTS, given.getAsBoolean("output_unigrams", false))),
                "pattern_replace", filter((in, given) -> new PatternReplaceFilter(
                        in, pattern(given), given.get("replacement", ""), true)),
                "pattern_capture", filter((in, given) -> in), // only for finding users by email
                "unique", filter((in, given) -> in), // the same
                "porter_stem", filter((in, given) -> new PorterStemFilter(in)),
                "stemmer", filter((in, given) -> switch (given.get("language", "")) {
                    case "possessive_english" -> new EnglishPossessiveFilter(in);
                    default -> throw new IllegalArgumentException("No such stemmer: " + given);
                }));
    }

    public Map<String, AnalysisProvider<TokenizerFactory>> getTokenizers() {
        return Map.of("uax_url_email", (index, environment, name, given) ->
                TokenizerFactory.newFactory(name, UAX29URLEmailTokenizer::new));
    }

    public Map<String, AnalysisProvider<CharFilterFactory>> getCharFilters() {
        return Map.of(
                "mapping", charFilter((in, given) -> new MappingCharFilter(mappings(given), in)),
                "pattern_replace", charFilter((in, given) -> new PatternReplaceCharFilter(
                        pattern(given), given.get("replacement", ""), in)));
    }

    public Map<String, AnalysisProvider<AnalyzerProvider<? extends Analyzer>>> getAnalyzers() {
        return Stream.of(ANALYZERS.split(" "))
                .map(pair -> pair.split("="))
                .collect(toMap(pair -> pair[0], pair -> analyzer(pair[1])));
    }

    private static AnalysisProvider<TokenFilterFactory> filter(
            BiFunction<TokenStream, Settings, TokenStream> wrap) {
        return (index, environment, name, given) -> new Filter(name, in -> wrap.apply(in, given));
    }

    private static AnalysisProvider<CharFilterFactory> charFilter(
            BiFunction<Reader, Settings, Reader> wrap) {
        return (index, environment, name, given) ->
                new CharFilter(name, in -> wrap.apply(in, given));
    }

    private static Pattern pattern(Settings given) {
        return Pattern.compile(given.get("pattern", ""));
    }

    private static NormalizeCharMap mappings(Settings given) {
        var map = new NormalizeCharMap.Builder();
        for (String rule : given.getAsList("mappings")) {
            String[] sides = rule.split("=>", -1);
            map.add(sides[0].trim(), sides[1].trim());
        }
        return map.build();
    }

    private static AnalysisProvider<AnalyzerProvider<? extends Analyzer>> analyzer(String type) {
        return (index, environment, name, settings) -> {
            try {
                var analyzer = (Analyzer) Class.forName(type).getConstructor().newInstance();
                return new Provided(name, AnalyzerScope.INDEX, analyzer);
            } catch (ReflectiveOperationException error) {
                throw new IllegalStateException(error);
            }
        };
    }
}
