import Foundation
import TrigpointKit

let (arguments, environment) = (CommandLine.arguments, ProcessInfo.processInfo.environment)
guard arguments.count == 4, let server = URL(string: arguments[1]), let token = environment["TRIGPOINT_TOKEN"] else {
    print("usage: TRIGPOINT_TOKEN=… upload SERVER PROJECT PHOTO")
    exit(2)
}

do {
    let client = try Client(server: server, token: token)
    let destination = Outbox.Destination(server: server, user: try await client.currentUser().id, project: arguments[2])
    let id = Report.ID()

    // From here on the photo survives a crash, and a later run sends it.
    let outbox = try await Outbox(folder: URL(filePath: "outbox"))
    try await outbox.enqueue(ReportDraft(id: id), photos: [PhotoFile(URL(filePath: arguments[3]))], to: destination)
    try await outbox.send(using: client)

    print(try await client.report(id, in: arguments[2]).id)
} catch {
    print("It was not sent: \(error)")
    exit(1)
}
