import CGlibcExtras
import Foundation
import Imaging
import ONNX
import SystemSupport

/// A text as the search model understands it.
public struct EncodedText: Codable, Sendable {
    public let tokens: [Int]
    public let vector: [Float]
    public let familiarity: Familiarity
}

/// The child process's side of `Recogniser`, and the only place where models are loaded.
public final class RecognitionWorker {
    struct Request: Codable {
        enum Task: Codable {
            case detect(preview: String)
            case encodePicture(path: String)
            case encodeText(String, subject: String)
        }

        let folder: String
        let isBackground: Bool
        /// Whether to keep freed memory for the next request. Getting it back from the system adds half to the time.
        let keepsMemory: Bool
        let task: Task
    }

    enum Reply: Codable {
        case detected(Detection)
        case vector([Float])
        case text(EncodedText)
        case failed(ImagingError)
        case lacksModel(String)
    }

    private let folder: ModelFolder
    private lazy var runtime = Result { try Runtime(library: folder.verifiedPath(of: .runtime)) }
    private lazy var detector = Result { try Detector(folder, runtime.get()) }
    private lazy var tokenizer = Result { try Tokenizer(json: folder.contents(of: .vocabulary)) }
    private lazy var pictureEncoder = Result { try Encoder(.picture, weights.get(), runtime.get()) }
    private lazy var textEncoder = Result { try Encoder(.text, weights.get(), runtime.get()) }
    // Hashing it would take most of a second at each start. `doctor` does that.
    private lazy var weights = Result {
        let (file, path) = (ModelFile.searchWeights, folder.path(of: .searchWeights))
        guard FileSystem.size(of: path) == file.byteCount else { throw folder.fault(in: file) }
        return try Weights(path: path)
    }

    private init(for request: Request, backgroundNiceness: Int32) {
        folder = ModelFolder(path: request.folder)
        if request.isBackground { _ = nice(backgroundNiceness) }
        mallopt(M_TRIM_THRESHOLD, .max)
    }

    /// Answers requests on standard input until it closes.
    ///
    /// - Parameter backgroundNiceness: How far a background worker lowers its priority below an imaging worker's. It
    ///   keeps some share, so that faces are hidden even on a server that is never idle.
    public static func serve(backgroundNiceness: Int32 = 5) -> Never {
        var running: RecognitionWorker?
        WorkerLoop.run { (request: Request) -> Reply in
            let worker = running ?? RecognitionWorker(for: request, backgroundNiceness: backgroundNiceness)
            running = worker
            // Each layer of a model frees what the next one needs. Mapping large blocks is slower, but wastes nothing.
            mallopt(M_MMAP_MAX, request.keepsMemory ? 0 : 65_536)
            mallopt(M_MMAP_THRESHOLD, 16 << 20)
            defer { if !request.keepsMemory { malloc_trim(0) } }
            do { return try worker.perform(request.task) } catch let error as ImagingError {
                return .failed(error)
            } catch {
                // Start afresh next time, because the files may have been mended.
                running = nil
                return error is ModelError ? .lacksModel("\(error)") : .failed(ImagingError(error))
            }
        }
    }

    private func perform(_ task: Request.Task) throws -> Reply {
        switch task {
        case .detect(let preview): return .detected(try detector.get().detect(in: RGBPicture(rendered: preview)))
        case .encodePicture(let path):
            return .vector(try pictureEncoder.get().vector(of: RGBPicture(rendered: path)))
        case .encodeText(let text, let subject):
            let tokenizer = try tokenizer.get()
            let tokens = tokenizer.tokens(of: text)
            let vector = try textEncoder.get().vector(ofTokens: tokens)
            return .text(EncodedText(tokens: tokens, vector: vector, familiarity: tokenizer.familiarity(of: subject)))
        }
    }
}
