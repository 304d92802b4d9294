import Foundation
import TrigpointAPI

/// The data from which a form's automatic fields are filled.
struct AutomaticFacts {
    let position: Coordinate?
    let records: [CaptureRecord]
    /// The name under which the signing device was enrolled.
    let deviceName: String?
    let author: User?

    /// Returns `values` with the automatic fields filled in. Anything that the client sent for those is overwritten, so
    /// that they can be trusted.
    func filling(_ values: [String: FieldValue], of form: ReportForm) -> [String: FieldValue] {
        form.fields.filter(\.kind.isAutomatic).reduce(into: values) { $0[$1.key] = value(of: $1.kind) }
    }

    private func value(of kind: FormField.Kind) -> FieldValue? {
        switch kind {
        case .position: position.map(FieldValue.init)
        case .heading:
            records.compactMap { $0.trueHeading(near: position) }.first.map { .number(Double(Int($0.rounded()) % 360)) }
        case .time: records.compactMap(\.takenText).first.map(FieldValue.text)
        case .device: (deviceName ?? records.compactMap(\.cameraModel).first).map(FieldValue.text)
        case .userName: author.flatMap { $0.isAnonymous == true ? nil : .text($0.name) }
        case .userPhone: author?.phone.map(FieldValue.text)
        default: nil
        }
    }
}

extension FieldValue {
    init(_ position: Coordinate) { self = .text(String(format: "%.6f, %.6f", position.latitude, position.longitude)) }
}

extension CaptureRecord {
    fileprivate var takenText: String? { takenLocal?.exported(at: utcOffset, source: utcOffsetSource) }
}
