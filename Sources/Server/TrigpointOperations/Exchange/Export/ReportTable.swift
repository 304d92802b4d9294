import Database
import Formats
import TrigpointAPI
import TrigpointServices

/// Reports as flat rows, for exports and for GIS programs.
struct ReportTable: Sendable {
    struct Column: Sendable {
        enum Kind: Sendable { case text, number, count, flag, date, time }

        let name: String
        let kind: Kind
    }

    private typealias Source = @Sendable (Report, _ origin: String) -> FieldValue?

    private static let fixed: [(column: Column, value: Source)] = [
        text("id") { $0.id.description }, text("title") { $0.title }, text("description") { $0.properties.description },
        text("status") { $0.status }, time("created_at") { $0.isUndated == true ? nil : $0.createdAt },
        time("updated_at") { $0.updatedAt },
        (
            Column(name: "taken_at", kind: .time),
            { report, _ in
                report.takenLocal.map { .text($0.exported(at: report.utcOffset, source: report.utcOffsetSource)) }
            }
        ),
        time("cleaned_at") { $0.cleanedAt },
        (Column(name: "latitude", kind: .number), { report, _ in report.position.map { .number($0.latitude) } }),
        (Column(name: "longitude", kind: .number), { report, _ in report.position.map { .number($0.longitude) } }),
        text("position_source") { $0.positionSource?.description }, text("town") { $0.town?.name },
        text("place") { $0.place?.name }, text("author") { $0.author?.name }, text("form") { $0.form },
        text("licence") { $0.licence?.description },
        (Column(name: "photo_count", kind: .count), { report, _ in .number(Double(report.photos.count)) }),
        (
            Column(name: "photo_url", kind: .text),
            { report, origin in report.photos.first.map { .text(origin + $0.previewURL) } }
        ),
    ]
    /// Names that a field's column cannot have. GIS programs ignore case, and reserve some names for themselves.
    private static let reserved = Set(
        fixed.map(\.column.name) + ["fid", "geom", "geometry", "wkt", "file", "sha256", CSVWriter.otherFieldsColumn])

    /// The columns that only some projects have. They come after the fields, and give way to a field of the same name.
    private let extras: [(column: Column, value: Source)]
    private let origin: String
    /// The fields of the current forms that the caller may see.
    private let fields: [FormField]
    private let knownKeys: Set<String>

    init(of access: ProjectAccess, origin: String, _ db: Connection) throws {
        self.origin = origin
        fields = try db.forms.current(in: access).forms.distinctFields.filter {
            access.grants(.reviewer) || !access.isPrivate(field: $0.key)
        }
        knownKeys = Set(fields.map(\.key))
        let taken = Set(knownKeys.map(\.ignoringCaseAndSpacing))
        func free(_ name: String) -> String { taken.contains(name) ? "trigpoint_" + name : name }
        let handling: [(column: Column, value: Source)] = [
            (
                Column(name: free("reference"), kind: .count),
                { report, _ in report.reference.map { .number(Double($0)) } }
            ),
            Self.text(free("ward")) { $0.ward }, Self.text(free("crew")) { $0.crew?.name },
        ]
        extras =
            (access.project.handlesReports ? handling : [])
            + (access.project.isPublic ? [Self.text(free("address")) { $0.address }] : [])
    }

    /// The columns that every row has. Values of fields that are in no current form come after them.
    var columns: [Column] {
        let kinds: [FormField.Kind: Column.Kind] = [
            .number: .number, .heading: .number, .yesNo: .flag, .date: .date, .time: .time,
        ]
        return Self.fixed.map(\.column)
            + fields.map { Column(name: Self.name(ofField: $0.key), kind: kinds[$0.kind] ?? .text) }
            + extras.map(\.column)
    }

    /// Returns a field's column name. A key that is reserved, or already starts with `field_`, gets that prefix.
    static func name(ofField key: String) -> String {
        let spelling = key.ignoringCaseAndSpacing
        return reserved.contains(spelling) || spelling.hasPrefix("field_") ? "field_" + key : key
    }

    /// Returns the column name for a value whose key is in no current form.
    func name(ofOtherKey key: String) -> String {
        extras.contains { $0.column.name == key.ignoringCaseAndSpacing } ? "field_" + key : Self.name(ofField: key)
    }

    func feature(_ report: Report) -> FlatFeature {
        var values = Self.fixed.map { ($0.column.name, $0.value(report, origin)) }
        for field in fields { values.append((Self.name(ofField: field.key), report.fields[field.key])) }
        values += extras.map { ($0.column.name, $0.value(report, origin)) }
        for key in report.fields.keys.filter({ !knownKeys.contains($0) }).sorted() {
            values.append((name(ofOtherKey: key), report.fields[key]))
        }
        var feature = FlatFeature(
            id: report.id.description, name: report.headline, shape: report.position.map(FlatFeature.Shape.point),
            values: values)
        feature.note = report.properties.description
        feature.time =
            report.utcOffset.flatMap { report.takenLocal?.moment(at: $0) }
            ?? (report.isUndated == true ? nil : report.createdAt)
        feature.pictures = report.photos.map { origin + $0.previewURL }
        return feature
    }

    private static func text(_ name: String, _ value: @escaping @Sendable (Report) -> String?) -> (Column, Source) {
        (Column(name: name, kind: .text), { report, _ in value(report).map(FieldValue.text) })
    }

    private static func time(_ name: String, _ value: @escaping @Sendable (Report) -> Timestamp?) -> (Column, Source) {
        (Column(name: name, kind: .time), { report, _ in value(report).map { .text($0.description) } })
    }
}
