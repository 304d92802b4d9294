import Cryptography
import SystemSupport

/// A file that recognition needs, pinned by its hash.
public struct ModelFile: Sendable {
    public struct Source: Sendable {
        let url: String
        /// The file's path in the Python package at `url`, or nil if `url` is the file itself.
        var member: String?
        /// The size of the download, if it is a package.
        var byteCount: Int?
    }

    public let name: String
    public let byteCount: Int
    let sha256: String
    /// Where its publisher offers it, in the order in which they are tried.
    let sources: [Source]

    func matches(_ path: String) throws -> Bool {
        try FileSystem.size(of: path) == byteCount && SHA256Digest(of: File(reading: path)).description == sha256
    }
}

/// What can be installed.
public enum ModelSet: Sendable, CaseIterable {
    /// Finds faces and writing, and reads the writing.
    case detection
    /// Compares pictures with words and with each other.
    case search

    public var files: [ModelFile] {
        switch self {
        case .detection: [.runtime, .faceFinder, .writingFinder, .writingReader]
        case .search: ModelSet.detection.files + [.vocabulary, .searchWeights]
        }
    }
}

extension ModelFile {
    private static let packages = "https://files.pythonhosted.org/packages"
    private static let runtimeName = "libonnxruntime.so.1.28.0"

    // Later versions of the runtime hold telemetry.
    #if arch(arm64)
        static let runtime = runtime(
            20_657_248, "23a37c2994bc273e1d59a4f49af6cba5bf1cfbc29f04907ec27df375aba50a7d", for: "aarch64",
            in: "ea/97/b7ce1bc8bb6048b5fe9129f55d6506dc19499068ef2e0a0af1ae3c8aa4e7", packed: 17_039_880)
    #else
        static let runtime = runtime(
            24_272_944, "aa4079d18f4ea7a5f3a94d80cd4bbe0f2740436626622d64d793803a20381083", for: "x86_64",
            in: "f3/17/4e5ecd8764f87573c495d834ce79e61ecca47f7a01d1e444a606e570edcb", packed: 19_193_162)
    #endif

    static let faceFinder = ModelFile(
        name: "yunet_n_dynamic.onnx", byteCount: 322_906,
        sha256: "104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12",
        sources: [
            Source(
                url: "https://raw.githubusercontent.com/ShiqiYu/libfacedetection.train/"
                    + "0047ac24afb1a50a0c6105001c89d1b5b805dbf1/onnx/yunet_n_dynamic.onnx")
        ])
    static let writingFinder = rapidOCR(
        "det", 9_929_594, "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f")
    static let writingReader = rapidOCR(
        "rec", 21_234_383, "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884")
    static let vocabulary = sigLIP(
        "tokenizer.json", 2_399_357, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920")
    static let searchWeights = sigLIP(
        "model.safetensors", 812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8")

    private static func runtime(_ size: Int, _ hash: String, for processor: String, in folder: String, packed: Int)
        -> ModelFile
    {
        let wheel = "onnxruntime-1.28.0-cp311-cp311-manylinux_2_27_\(processor).manylinux_2_28_\(processor).whl"
        let source = Source(
            url: "\(packages)/\(folder)/\(wheel)", member: "onnxruntime/capi/\(runtimeName)", byteCount: packed)
        return ModelFile(name: runtimeName, byteCount: size, sha256: hash, sources: [source])
    }

    private static func rapidOCR(_ task: String, _ size: Int, _ hash: String) -> ModelFile {
        let name = "PP-OCRv6_\(task)_small.onnx"
        let wheel =
            "59/07/203065283bba0c5e9c10af3602dc25ab3e59ee54dc2d1d22c8faeabf5ed8/rapidocr-3.10.0-py3-none-any.whl"
        let hub = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6"
        return ModelFile(
            name: name, byteCount: size, sha256: hash,
            sources: [
                Source(url: "\(packages)/\(wheel)", member: "rapidocr/models/\(name)", byteCount: 27_288_134),
                Source(url: "\(hub)/\(task)/\(name)"),
            ])
    }

    private static func sigLIP(_ name: String, _ size: Int, _ hash: String) -> ModelFile {
        let release =
            "https://huggingface.co/google/siglip-base-patch16-224/resolve/7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
        return ModelFile(name: name, byteCount: size, sha256: hash, sources: [Source(url: "\(release)/\(name)")])
    }
}
