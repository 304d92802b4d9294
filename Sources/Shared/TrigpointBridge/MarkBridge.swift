// Core's geometry of marks for the field app and the console's editor, as functions of doubles.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

nonisolated(unsafe) private var sheet = AnnotationLayout(photoWidth: 1, photoHeight: 1)

/// Sets the size of the photo that later marks are on. Results: the sheet's width and height.
@_expose(wasm, "mark_sheet") @_cdecl("mark_sheet")
public func openMarkSheet(_ width: Double, _ height: Double) {
    sheet = AnnotationLayout(photoWidth: width, photoHeight: height)
    results = [Double(sheet.width), Double(sheet.height)]
}

/// Lays out an arrow or a box. Results: x and y of each point along its line.
@_expose(wasm, "mark_line") @_cdecl("mark_line")
public func lineOfMark(_ isArrow: Double, _ x: Double, _ y: Double, _ toX: Double, _ toY: Double) {
    let (start, end) = (sheet.spot(x: x, y: y), sheet.spot(x: toX, y: toY))
    results = []
    for spot in isArrow == 1 ? AnnotationLayout.arrow(from: start, to: end) : AnnotationLayout.box(from: start, to: end)
    {
        results += [Double(spot.x), Double(spot.y)]
    }
}

/// Lays out a text mark. Results: x, y, the size, and whether the text ends there.
@_expose(wasm, "mark_label") @_cdecl("mark_label")
public func labelOfMark(_ length: Double, _ x: Double, _ y: Double) {
    let label = sheet.label(ofLength: Int(exactly: length) ?? 0, at: sheet.spot(x: x, y: y))
    results = [Double(label.anchor.x), Double(label.anchor.y), Double(label.size), label.endsAtAnchor ? 1 : 0]
}
