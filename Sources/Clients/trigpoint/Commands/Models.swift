import CommandLineSupport
import Recognition
import Synchronization
import TrigpointCommon

extension Command {
    static let models = Command(
        "models", "Manages the models that hide faces and number plates, read writing and search by picture.",
        example: "trigpoint models fetch --data ./data", subcommands: [fetchModels, encodeText])

    private static let fetchModels = Command(
        "fetch",
        "Downloads the models from their publishers, and checks their hashes. A running server starts to use them.",
        options: [.data, .models, .searchModel, .localModels], example: "trigpoint models fetch --search"
    ) { invocation in
        let (folder, environment) = (try invocation.modelFolder(), invocation.environment)
        let fetcher = ModelFetcher(
            into: folder, from: invocation.text(.localModels),
            proxy: environment["https_proxy"] ?? environment["HTTPS_PROXY"] ?? "")
        let bar = Mutex(ProgressBar())
        var failures = 0
        for file in (invocation.isSet(.searchModel) ? ModelSet.search : .detection).files {
            let caption = "\(file.name), \(file.byteCount.asByteCount)"
            do {
                let outcome = try await fetcher.fetch(file) { bytes, total in
                    bar.withLock { $0.draw(bytes, of: total, caption) }
                }
                bar.withLock { $0.clear() }
                Terminal.note("\(caption): \(outcome)")
            } catch {
                bar.withLock { $0.clear() }
                Terminal.note("\(error)".printable)
                failures += 1
            }
        }
        guard failures == 0 else {
            throw Failure("\(failures.counting("file")) could not be fetched. Try again, or bring it with --from")
        }
        Terminal.result("The models are in \(folder.path).")
    }

    private static let encodeText = Command(
        "encode", "Prints the tokens and the vector that the search model makes of a text, as JSON.",
        operands: .one("TEXT"), options: [.data, .models], example: "trigpoint models encode 'a yellow excavator'"
    ) { invocation in
        let recogniser = Recogniser(command: Trigpoint.recognitionWorkerCommand, folder: try invocation.modelFolder())
        Terminal.result(json: try await recogniser.encode(invocation.operand, .interactive))
    }
}

extension Option {
    fileprivate static let searchModel = Option("search", "Also get the model for searching by picture: 815 MB.")
    fileprivate static let localModels = Option(
        "from", value: "DIR", "Take the files that this folder has, instead of downloading them.")
}
