import Imaging
import ONNX

/// One half of SigLIP: a transformer that turns a picture, or a text, into a vector.
///
/// The weights are inputs of the graph, so the runtime reads them from the publisher's file and copies none.
final class Encoder {
    enum Kind { case picture, text }

    private static let pictureSize = PixelSize(width: 224, height: 224)

    private let session: Session
    private let weights: [(name: String, value: Tensor)]
    private let output: String

    init(_ kind: Kind, _ weights: Weights, _ runtime: Runtime) throws {
        let network = Network(weights: weights, runtime: runtime)
        output = try kind == .picture ? network.encodingPicture() : network.encodingText()
        session = try Session(model: network.node.model(giving: output), in: runtime)
        self.weights = network.used
    }

    func vector(of picture: RGBPicture) throws -> [Float] {
        let size = Self.pictureSize
        return try vector(
            of: Tensor(picture.resized(to: size, by: .cubic), on: size, .rgb, range: -1...1, in: session.runtime))
    }

    func vector(ofTokens tokens: [Int]) throws -> [Float] { try vector(of: Tensor(tokens, in: session.runtime)) }

    /// Returns a vector with a length of 1.
    private func vector(of input: Tensor) throws -> [Float] {
        let result = try session.run([(Network.input, input)] + weights, for: [output])[0]
        let vector = withExtendedLifetime(result) { Array(result.floats) }
        let length = vector.reduce(0) { $0 + $1 * $1 }.squareRoot()
        guard length.isNormal else { throw ModelError("the search model gives no numbers. Run trigpoint doctor") }
        return vector.map { $0 / length }
    }
}

/// Builds SigLIP's graphs. Between layers, a value has a row for each token or patch.
private final class Network {
    static let input = "input"
    private static let (width, headCount, headWidth, layerCount) = (PictureVector.length, 12, 64, 12)

    let node = Graph()
    private(set) var used: [(name: String, value: Tensor)] = []
    private let weights: Weights
    private let runtime: Runtime

    init(weights: Weights, runtime: Runtime) { (self.weights, self.runtime) = (weights, runtime) }

    func encodingText() throws -> String {
        let tokens = node(
            "Gather", try weight("text_model.embeddings.token_embedding.weight"), node.input(Self.input, of: .integer))
        let rows = try normalised(layers(over: tokens, "text_model"), "text_model.final_layer_norm")
        return try linear(node("Gather", rows, node.constant([Tokenizer.length - 1])), "text_model.head.")
    }

    func encodingPicture() throws -> String {
        let (patch, head) = ("vision_model.embeddings.patch_embedding", "vision_model.head")
        let grid = try node(
            "Conv", node.input(Self.input), weight("\(patch).weight"), weight("\(patch).bias"),
            with: ["strides": .integers([16, 16])])
        let patches = node("Transpose", reshaped(grid, [Self.width, -1]))
        let rows = try normalised(layers(over: patches, "vision_model"), "vision_model.post_layernorm")
        let probe = reshaped(try weight("\(head).probe"), [1, Self.width])
        let inputs = try [probe, rows, rows].enumerated().map {
            try linear($1, "\(head).attention.in_proj_", part: $0, of: 3, isQuery: $0 == 0)
        }
        let pooled = try linear(attention(inputs), "\(head).attention.out_proj.")
        return try addingPerceptron(to: pooled, norm: "\(head).layernorm", "\(head).mlp")
    }

    private func layers(over input: String, _ model: String) throws -> String {
        var rows = node("Add", input, try weight("\(model).embeddings.position_embedding.weight"))
        for layer in (0..<Self.layerCount).map({ "\(model).encoder.layers.\($0)" }) {
            let normal = try normalised(rows, "\(layer).layer_norm1")
            let inputs = try ["q", "k", "v"].map {
                try linear(normal, "\(layer).self_attn.\($0)_proj.", isQuery: $0 == "q")
            }
            rows = node("Add", rows, try linear(attention(inputs), "\(layer).self_attn.out_proj."))
            rows = try addingPerceptron(to: rows, norm: "\(layer).layer_norm2", "\(layer).mlp")
        }
        return rows
    }

    /// - Parameter inputs: The queries, keys and values.
    private func attention(_ inputs: [String]) -> String {
        let heads = zip(inputs, [[1, 0, 2], [1, 2, 0], [1, 0, 2]]).map { input, order in
            node("Transpose", reshaped(input, [-1, Self.headCount, Self.headWidth]), with: ["perm": .integers(order)])
        }
        let mixed = node("MatMul", node("Softmax", node("MatMul", heads[0], heads[1])), heads[2])
        return reshaped(node("Transpose", mixed, with: ["perm": .integers([1, 0, 2])]), [-1, Self.width])
    }

    private func addingPerceptron(to rows: String, norm: String, _ name: String) throws -> String {
        let hidden = node(
            "Gelu", try linear(normalised(rows, norm), "\(name).fc1."), with: ["approximate": .text("tanh")])
        return node("Add", rows, try linear(hidden, "\(name).fc2."))
    }

    private func normalised(_ rows: String, _ name: String) throws -> String {
        try node(
            "LayerNormalization", rows, weight("\(name).weight"), weight("\(name).bias"),
            with: ["epsilon": .float(1e-6)])
    }

    /// - Parameter isQuery: Divides the result by the root of a head's width, as attention needs.
    private func linear(_ rows: String, _ prefix: String, part: Int = 0, of parts: Int = 1, isQuery: Bool = false)
        throws -> String
    {
        let scale = Graph.Attribute.float(isQuery ? 1 / Float(Self.headWidth).squareRoot() : 1)
        return try node(
            "Gemm", rows, weight("\(prefix)weight", part: part, of: parts),
            weight("\(prefix)bias", part: part, of: parts),
            with: ["transB": .integer(1), "alpha": scale, "beta": scale])
    }

    private func reshaped(_ value: String, _ shape: [Int]) -> String { node("Reshape", value, node.constant(shape)) }

    private func weight(_ name: String, part: Int = 0, of parts: Int = 1) throws -> String {
        let input = node.input("\(name)/\(part)")
        used.append((input, try weights.tensor(name, part: part, of: parts, in: runtime)))
        return input
    }
}
