import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

extension Exports {
    /// Writes a layer as a workbook. Its times are in the project's zone, because a cell cannot hold one.
    func workbook(of layer: any Layer, named name: String, in project: ProjectRecord) async throws -> Download.Content {
        // A cell is too small for most shapes.
        let columns = try await layer.columns().filter { $0 != CSVWriter.shapeColumn }
        let (scratch, file) = (try await ScratchFolder(in: store.folder), "rows.xlsx")
        let writer = try await onDiskThread {
            try WorkbookWriter(
                path: scratch.path(file), scratchFolder: scratch.path(""), sheetName: name.asLabel, columns: columns)
        }
        let indices = Dictionary(zip(columns, 0...)) { first, _ in first }
        let (dated, zone) = (layer.dateColumns, project.zone)
        try await layer.forEachPage {
            $0
        } visit: { features in
            try await onDiskThread {
                for feature in features {
                    var (cells, leftOver) = (
                        [WorkbookWriter.Cell?](repeating: nil, count: columns.count), [String: String]()
                    )
                    for case (let column, let value?) in feature.values {
                        guard let index = indices[column] else {
                            leftOver[column] = value.description
                            continue
                        }
                        cells[index] = WorkbookWriter.Cell(value, mayBeDate: dated.contains(column), zone: zone)
                    }
                    if let index = indices[CSVWriter.otherFieldsColumn], !leftOver.isEmpty {
                        cells[index] = .text(String(decoding: try leftOver.jsonBytes(), as: UTF8.self))
                    }
                    try writer.add(cells)
                }
            }
        }
        try await onDiskThread { try writer.finish() }
        return .file(try await scratch.open(file))
    }
}

extension WorkbookWriter.Cell {
    fileprivate init(_ value: FieldValue, mayBeDate: Bool, zone: TimeZone) {
        switch value {
        case .number(let number): self = .number(number)
        case .flag(let flag): self = .flag(flag)
        case .text(let text) where mayBeDate:
            let time = Timestamp(text).map(zone.localTime) ?? LocalTime(text)
            self = time.map(Self.time) ?? CalendarDate(text).map(Self.date) ?? .text(text)
        default: self = .text(value.description)
        }
    }
}
