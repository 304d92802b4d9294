import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// The parameters and files of a POST.
package struct Open311Post {
    private static let contacts = ["first_name", "last_name", "email", "phone", "device_id", "account_id"]

    private(set) var photos: [IncomingPhoto] = []
    private var values: [String: [String]]

    /// Reads the form. Any part with a file name is a photo: `media`, `media[]`, FixMyStreet's `photo1` and `file_…`.
    ///
    /// - Parameter beforeFile: Called before each file with what has been read so far. It can throw to reject the file.
    init(
        reading body: RequestBody, query: [String: String], with intake: PhotoIntake,
        beforeFile: (Open311Post) async throws -> Void
    ) async throws {
        values = query.mapValues { [$0] }
        // Apply the limits for visitors: the key may come last, and key holders forward what the public has sent.
        let (limits, maxBytes) = (intake.visitorLimits.narrowing(intake.limits), intake.visitorLimits.maxRequestBytes)
        guard body.declaredLength ?? 0 <= maxBytes else {
            throw Problem.bodyTooLarge("The request", limit: maxBytes)
        }
        var (name, text, size, photo) = (String?.none, [UInt8](), 0, IncomingPhoto?.none)
        while true {
            let piece = try await body.nextFormPiece()
            if case .bytes(let bytes) = piece {
                if let photo {
                    try await photo.append(bytes, within: limits)
                    try photos.require(atMost: maxBytes)
                } else {
                    text += bytes
                    size += bytes.count
                }
            } else {
                if let name { values[name, default: []].append(String(decoding: text, as: UTF8.self)) }
                guard case .part(let next, let fileName) = piece else { break }
                (name, text, size, photo) = (fileName == nil ? next : nil, [], size + next.utf8.count + 1, nil)
                if fileName != nil {
                    guard photos.count < limits.maxPhotosPerReport else {
                        throw Problem.tooManyPhotos(limit: limits.maxPhotosPerReport)
                    }
                    try await beforeFile(self)
                    photos.append(IncomingPhoto(file: try await IncomingFile(in: intake.folder), fileName: fileName))
                    photo = photos.last
                }
            }
            guard size <= limits.maxJSONBytes else {
                throw Problem.bodyTooLarge("The form", limit: limits.maxJSONBytes)
            }
        }
        photos.removeAll { $0.file.byteCount == 0 }
    }

    /// Returns a parameter's last value. An empty value counts as absent.
    package subscript(name: String) -> String? { values[name]?.last { !$0.isEmpty } }

    package func required(_ name: String) throws(Problem) -> String {
        guard let value = self[name] else { throw .invalid(name, .required) }
        return value
    }

    func draft(for service: Open311Service, in project: some ProjectDetails) throws -> ReportDraft {
        let numbers = values.compactMapValues(\.last)
        var draft = try ReportDraft(
            description: self["description"], latitude: numbers.value(of: Parameter<Double>("lat", "")),
            longitude: numbers.value(of: Parameter<Double>("long", "")), form: service.form.key)
        // Programs write 0, 0 when they have no position.
        if draft.latitude == 0, draft.longitude == 0 { (draft.latitude, draft.longitude) = (nil, nil) }
        let address = self["address_string"] ?? self["address_id"]
        guard draft.latitude != nil || draft.longitude != nil || address != nil else {
            throw Problem.invalid("lat", "and long are required, or else address_string")
        }
        var fields = attributes(of: service.form)
        if service.form["title"] == nil, let title = fields.removeValue(forKey: "title") {
            draft.title = title.description.asLine(maxLength: TextLimit.title)
        }
        if project.settings.isMissing(title: draft.title) {
            draft.title = draft.description?.asLine(maxLength: 80).nonEmpty ?? service.name
        }
        if let category = service.category { fields[category.field] = .text(category.choice) }
        // A media URL is stored for people to open. The server never fetches it.
        let links = (values["media_url"] ?? []).filter { photos.isEmpty && $0.hasPrefix("http") }.joined(separator: " ")
        let extras =
            [(PublicFields.open311Address, address), ("media_url", links.nonEmpty)]
            + Self.contacts.map { ("open311_" + $0, self[$0]) }
        for case (let key, let text?) in extras where fields[key] == nil { fields[key] = .text(text) }
        draft.fields = fields
        return draft
    }

    /// Returns the field values from `attribute[CODE]` and repeated `attribute[CODE][]` parameters.
    private func attributes(of form: ReportForm) -> [String: FieldValue] {
        var (fields, lists) = ([String: FieldValue](), [String: [String]]())
        let pattern = /attribute\[([^\]]+)\](\[\d*\])?/
        for (name, texts) in values where name.hasPrefix("attribute[") {
            guard let match = name.wholeMatch(of: pattern), let last = texts.last else {
                continue
            }
            let key = String(match.1)
            switch form[key]?.kind {
            case .choices?: lists[key, default: []] += texts
            case .date?: fields[key] = .text(last.wholeMatch(of: /(\d{4}-\d\d-\d\d)T.*/).map { String($0.1) } ?? last)
            default: fields[key] = texts.count > 1 ? .list(texts) : .text(last)
            }
        }
        return fields.merging(lists.mapValues(FieldValue.list)) { $1 }
    }
}
