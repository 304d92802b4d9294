import Drawing
import TrigpointAPI
import TrigpointServices

extension Colour {
    static let ink = Colour(0x1B2421)
    static let softInk = Colour(0x59625D)
    static let line = Colour(0xDDD8CB)
    static let signal = Colour(0xC8410B)
    static let white = Colour(0xFFFFFF)
}

extension TextStyle {
    static let title = TextStyle(size: 17, isBold: true, colour: .ink)
    static let heading = TextStyle(size: 10.5, isBold: true, colour: .ink)
    static let body = TextStyle(size: 8.5, colour: .ink)
    static let label = TextStyle(size: 8.5, colour: .softInk)
    static let small = TextStyle(size: 7, colour: .softInk)
}

/// Lays out content on A4 pages from top to bottom, and starts a new page when one is full.
///
/// It is `@unchecked Sendable` because it is used on one thread, one step at a time.
final class PageFlow: @unchecked Sendable {
    static let margin = 42.0
    static let width = PDFDocument.pageSize.width - 2 * margin
    private static let bottom = PDFDocument.pageSize.height - 54

    let document: PDFDocument
    /// The number of pages finished so far.
    private(set) var pageNumber = 0
    private var y = margin
    private let footer: String
    /// The total number of pages, or nil in the first pass, which only counts them.
    private let pageCount: Int?

    init(title: String, footer: String, pageCount: Int?) {
        (document, self.footer, self.pageCount) = (PDFDocument(title: title), footer, pageCount)
    }

    /// The height that is left on this page.
    var room: Double { Self.bottom - y }

    func addSpace(_ height: Double) { y += height }

    func text(_ text: String, _ style: TextStyle = .body) throws {
        try flow(Paragraph(text, style, width: Self.width, in: document), x: Self.margin)
    }

    func heading(_ title: String) throws {
        addSpace(10)
        try makeRoom(45)
        try text(title, .heading)
        addSpace(3)
    }

    /// Adds a label with its text beside it.
    func row(
        _ label: String, _ text: String, labelStyle: TextStyle = .label, style: TextStyle = .body,
        labelWidth: Double = 84, width: Double = width
    ) throws {
        let left = Paragraph(label, labelStyle, width: labelWidth - 6, in: document)
        try makeRoom(left.height)
        let (page, labelEnd) = (pageNumber, y + left.height)
        if pageCount != nil { left.draw(x: Self.margin, y: y, in: document) }
        try flow(Paragraph(text, style, width: width - labelWidth, in: document), x: Self.margin + labelWidth)
        y = (page == pageNumber ? max(y, labelEnd) : y) + 1.5
    }

    func facts(_ facts: [Fact?], width: Double = width) throws {
        for fact in facts.compactMap(\.self) {
            try row(fact.label, fact.value + (fact.source.map { " (\($0))" } ?? ""), width: width)
        }
    }

    /// Adds a box at the right margin that is never split across pages. What `beside` adds flows down its left side.
    func box(width: Double = width, height: Double, draw: (Frame) -> Void, beside: () throws -> Void = {}) throws {
        try makeRoom(height)
        let (page, frame) = (pageNumber, Frame(x: Self.margin + Self.width - width, y: y, width: width, height: height))
        if pageCount != nil { draw(frame) }
        try beside()
        if page == pageNumber { y = max(y, frame.y + height) }
    }

    func endPage() throws {
        pageNumber += 1
        y = Self.margin
        guard let pageCount else { return }
        let top = Self.bottom + 14
        document.draw(
            [[(Self.margin, top), (Self.margin + Self.width, top)]], closed: false, stroke: .line, width: 0.5)
        Paragraph(footer, .small, width: Self.width - 80, maxLines: 1, in: document).draw(
            x: Self.margin, y: top + 4, in: document)
        Paragraph("Page \(pageNumber) of \(pageCount)", .small, width: Self.width, alignment: .right, in: document)
            .draw(x: Self.margin, y: top + 4, in: document)
        try document.endPage()
    }

    private func makeRoom(_ height: Double) throws { if y + height > Self.bottom, y > Self.margin { try endPage() } }

    private func flow(_ paragraph: Paragraph, x: Double) throws {
        var top = 0.0
        for (index, bottom) in paragraph.lineBottoms.enumerated() {
            try makeRoom(bottom - top)
            if pageCount != nil { paragraph.draw(lines: index..<index + 1, x: x, y: y, in: document) }
            (y, top) = (y + bottom - top, bottom)
        }
    }
}
