import CGlibcExtras
import Foundation
import Imaging
import ONNX
import SystemSupport

/// A text as the search model understands it.
public struct EncodedText: Codable, Sendable {
    public let tokens: [Int]
    /// Nil if the text is not made of words.
    public let vector: [Float]?
}

/// The child process's side of `Recogniser`, and the only place where models are loaded.
public final class RecognitionWorker {
    struct Request: Codable {
        enum Task: Codable {
            case detect(preview: String)
            case encodePicture(preview: String)
            case encodeText(String, words: String?)
        }

        let folder: String
        let isBackground: Bool
        let task: Task
    }

    enum Reply: Codable {
        case detected(Detection)
        case vector([Float])
        case text(EncodedText)
        case failed(ImagingError)
        case lacksModel(String)
    }

    /// Linux's `SCHED_IDLE`: the thread runs only when nothing else wants to.
    private static let idlePolicy: Int32 = 5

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

    private init(for request: Request) {
        folder = ModelFolder(path: request.folder)
        var priority = sched_param()
        if request.isBackground { sched_setscheduler(0, Self.idlePolicy, &priority) }
        // Each layer of a model frees what the next one needs. Giving that back to the system doubles the time.
        mallopt(M_MMAP_MAX, 0)
        mallopt(M_TRIM_THRESHOLD, .max)
    }

    /// Answers requests on standard input until it closes.
    public static func serve() -> Never {
        var running: RecognitionWorker?
        WorkerLoop.run { (request: Request) -> Reply in
            let worker = running ?? RecognitionWorker(for: request)
            running = worker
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
        case .encodePicture(let preview):
            return .vector(try pictureEncoder.get().vector(of: RGBPicture(rendered: preview)))
        case .encodeText(let text, let words):
            let tokenizer = try tokenizer.get()
            let (tokens, isLanguage) = (tokenizer.tokens(of: text), words.map(tokenizer.isLanguage) ?? true)
            return .text(
                EncodedText(tokens: tokens, vector: isLanguage ? try textEncoder.get().vector(ofTokens: tokens) : nil))
        }
    }
}
