import CommandLineSupport
import Formats
import Imaging
import Recognition
import SystemSupport
import TrigpointCommon

extension Command {
    static let inspect = Command(
        "inspect",
        "Shows where and when photos and videos were taken, and measures tracks and areas. It needs no server.",
        operands: .oneOrMore("FILE"),
        options: [.json, .detect, .vector, .data, .models], example: "trigpoint inspect IMG_0001.HEIC --json"
    ) { invocation in
        let workers = ImagingWorkers(command: Trigpoint.imagingWorkerCommand)
        let recogniser =
            invocation.isSet(.detect) || invocation.isSet(.vector)
            ? Recogniser(command: Trigpoint.recognitionWorkerCommand, folder: try invocation.modelFolder()) : nil
        var failures = 0
        for path in invocation.operands {
            do {
                var found = try await inspect(path, using: workers)
                if let recogniser, var photo = found as? InspectedPhoto, photo.durationS == nil {
                    try await photo.detect(withVector: invocation.isSet(.vector), workers, recogniser)
                    found = photo
                }
                if invocation.isSet(.json) { Terminal.result(json: found) } else { Terminal.result(found.text) }
            } catch {
                failures += 1
                if invocation.isSet(.json) {
                    Terminal.result(json: ["file": path, "error": "\(error)"])
                } else {
                    Terminal.note("\(path): \(error)".printable)
                }
            }
        }
        await workers.stop()
        await recogniser?.stop()
        if failures > 0 { throw Failure("\(failures.counting("file")) could not be read") }
    }

    private static func inspect(_ path: String, using workers: ImagingWorkers) async throws -> any InspectionResult {
        if let photo = try await InspectedPhoto(path: path, using: workers) { return photo }
        do {
            return try await onDiskThread { try InspectedGeoFile(path: path) }
        } catch let error as FormatError where error == .unknownFormat {
            throw Failure("\(ImagingError.notAPicture), nor a video, GeoJSON, KML, KMZ, GPX or an NMEA log")
        }
    }
}

extension Option {
    fileprivate static let detect = Option("detect", "Also find faces and writing, and show what would be hidden.")
    fileprivate static let vector = Option("vector", "As --detect, and add the search model's vector to the JSON.")
}

protocol InspectionResult: Encodable, Sendable {
    var text: String { get }
}
