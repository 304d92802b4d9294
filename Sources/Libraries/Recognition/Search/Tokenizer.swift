import Foundation

/// Splits text into the pieces of SigLIP's vocabulary, as a SentencePiece Unigram model does.
struct Tokenizer {
    private struct Stored: Decodable {
        struct Model: Decodable { let vocab: [Piece] }

        struct Piece: Decodable {
            let text: String
            let score: Float

            init(from decoder: any Decoder) throws {
                var pair = try decoder.unkeyedContainer()
                (text, score) = try (pair.decode(String.self), pair.decode(Float.self))
            }
        }

        let model: Model
    }

    /// The number of tokens that the model takes.
    static let length = 64
    private static let end = 1
    /// The id of the byte 0. A character that the vocabulary lacks is spelt as its bytes.
    private static let firstByte = 3
    private static let wordStart: Unicode.Scalar = "▁"

    private var pieces: [[Unicode.Scalar]: (id: Int, score: Float)] = [:]
    private let longestPiece: Int
    private let unknownScore: Float

    init(json: [UInt8]) throws {
        let vocabulary = try JSONDecoder().decode(Stored.self, from: Data(json)).model.vocab
        for (id, piece) in vocabulary.enumerated().dropFirst(Self.firstByte + 256) {
            pieces[Array(piece.text.unicodeScalars)] = (id, piece.score)
        }
        longestPiece = pieces.keys.map(\.count).max() ?? 1
        unknownScore = (vocabulary.map(\.score).min() ?? 0) - 10
    }

    /// Returns `length` ids, the last of which are the end mark.
    func tokens(of text: String) -> [Int] {
        let ids = Self.words(in: text).flatMap(ids).prefix(Self.length - 1)
        return ids + Array(repeating: Self.end, count: Self.length - ids.count)
    }

    /// Whether at least half of the text's longer words are made of pieces as long as those of real words.
    ///
    /// The model finds some picture for any string, and scores random letters as highly as a weak match.
    func isLanguage(_ text: String) -> Bool {
        let words = Self.words(in: text).filter { $0.count > 1 && $0.contains(where: \.properties.isAlphabetic) }
        let known = words.count { word in
            let count = ids(of: word).count
            return Set(word).count > 1 && (count == 1 || 3 * word.count >= 7 * count || count == 2 && word.count == 4)
        }
        return known > 0 && 2 * known >= words.count
    }

    private static func words(in text: String) -> [[Unicode.Scalar]] {
        let plain = text.lowercased().unicodeScalars.filter {
            !$0.isASCII || !(Character($0).isPunctuation || Character($0).isSymbol)
        }
        return String(plain).precomposedStringWithCompatibilityMapping.unicodeScalars
            .split(whereSeparator: \.properties.isWhitespace).map(Array.init)
    }

    /// Finds the likeliest way to spell a word.
    private func ids(of word: [Unicode.Scalar]) -> [Int] {
        let text = [Self.wordStart] + word
        var best: [(score: Float, ids: [Int])] = [(0, [])]
        for end in 1...text.count {
            let bytes = UTF8.encode(text[end - 1])?.map { Self.firstByte + Int($0) } ?? []
            var winner = (score: best[end - 1].score + unknownScore, ids: best[end - 1].ids + bytes)
            for start in max(end - longestPiece, 0)..<end {
                guard let piece = pieces[Array(text[start..<end])], best[start].score + piece.score > winner.score
                else { continue }
                winner = (best[start].score + piece.score, best[start].ids + [piece.id])
            }
            best.append(winner)
        }
        return best[text.count].ids
    }
}
