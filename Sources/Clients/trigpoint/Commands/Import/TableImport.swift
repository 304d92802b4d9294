import CommandLineSupport
import Foundation
import Synchronization
import TrigpointCommon
import TrigpointKit

/// Uploads a table or a GeoJSON file for the server to import, and then sends the photos that its rows name.
struct TableImport {
    private let client: Client
    private let project: Argument
    private let file: URL
    private let photos: PhotoFolder
    private let options: ImportOptions
    private let sending: Outbox.SendOptions
    private let printsJSON: Bool
    private let bar = SharedBar()

    init(_ invocation: Invocation) throws {
        options = try ImportOptions(invocation)
        file = URL(filePath: invocation.operand)
        photos = PhotoFolder(invocation[.photos].map { URL(filePath: $0) } ?? file.deletingLastPathComponent())
        (client, sending) = try (invocation.client(), invocation.sendOptions())
        (project, printsJSON) = (Argument(.project, invocation[.project]), invocation.isSet(.json))
    }

    func run() async throws {
        defer { bar.clear() }
        var outcome = try await read()
        var missing = 0
        if outcome.state == .done, options.isDryRun != true, outcome.awaitedPhotos > 0 {
            missing = try await sendPhotos(of: outcome)
            outcome.awaitedPhotos = missing
        }
        bar.clear()
        if printsJSON { Terminal.result(json: outcome) } else { outcome.print(inProject: project.text ?? "") }
        if let failure = outcome.failure { throw Failure(failure + outcome.advice) }
        let faults = [(outcome.badRowCount, "row"), (missing, "photo")].filter { $0.0 > 0 }.map { $0.counting($1) }
        guard faults.isEmpty else { throw Failure("\(faults.joined(separator: " and ")) could not be imported") }
    }

    private func read() async throws -> ReportImport {
        // Check the role first, because an error response can be lost while a large upload is in progress.
        let role = try await sending.retrying { try await client.call(API.project, project).role }
        guard role ?? .viewer >= .reviewer else {
            throw Failure("importing a table takes the role of reviewer in the project")
        }
        let size = try file.resourceValues(forKeys: [.fileSizeKey]).fileSize ?? 0
        let sent = try await sending.retrying {
            try await client.upload(file, to: API.createImport, project) { [bar] in bar.draw($0, of: size, "sending") }
        }
        let id = Argument(.reportImport, sent.id)
        var outcome = try await sending.retrying { try await client.call(API.runImport, project, id, body: options) }
        var pause = Duration.milliseconds(20)
        while outcome.isRunning {
            bar.draw(Int(outcome.progress * 1000), of: 1000, outcome.state.description)
            try await Task.sleep(for: pause)
            pause = min(pause * 2, .milliseconds(250))
            outcome = try await sending.retrying { try await client.call(API.reportImport, project, id) }
        }
        return outcome
    }

    /// Sends the photos that the rows name, and returns how many could not be sent.
    private func sendPhotos(of outcome: ReportImport) async throws -> Int {
        let id = Argument(.reportImport, outcome.id)
        var (done, missing, cursor, photos) = (0, 0, String?.some(""), photos)
        while let after = cursor {
            let page = try await sending.retrying {
                try await client.call(API.awaitedPhotos, project, id, Argument(.cursor, after))
            }
            for name in page.items {
                bar.draw(done, of: outcome.awaitedPhotos, "photos")
                done += 1
                do {
                    let photo = try photos.file(named: name)
                    _ = try await sending.retrying {
                        try await client.upload(photo, to: API.addAwaitedPhoto, project, id, Argument(.photoName, name))
                    }
                } catch let error where error is Failure || [413, 415, 422].contains((error as? Problem)?.status) {
                    missing += 1
                    bar.clear()
                    Terminal.note("\(name): \(error)".printable)
                }
            }
            cursor = page.nextCursor
        }
        return missing
    }

}

/// A thread-safe progress bar, because an upload reports its progress on another thread.
private final class SharedBar: Sendable {
    private let bar = Mutex(ProgressBar())

    func draw(_ done: Int, of total: Int, _ caption: String) { bar.withLock { $0.draw(done, of: total, caption) } }

    func clear() { bar.withLock { $0.clear() } }
}
