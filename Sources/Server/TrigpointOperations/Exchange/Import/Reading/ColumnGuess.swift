import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Recognises the columns of a report by the words of their headings and by their values.
struct ColumnGuess {
    let columns: [ColumnSample]
    /// The target of each column, or nil while it has none.
    var targets: [ColumnTarget?]
    /// The targets that columns outside of `columns` have.
    let taken: [ColumnTarget]
    /// What only the user can decide.
    var question: Problem?

    /// Whether a column holds dates, or is headed as a date above numbers, as when a workbook's dates lost their
    /// format.
    static func looksLikeDates(_ column: ColumnSample) -> Bool {
        column.holds(ParsedTime.isDate)
            || column.mentions(ColumnWords.date) && column.holds { Double($0) ?? 0 > 20_000 }
    }

    mutating func findPosition(isProjected: Bool) {
        guard !has(.position) else { return }
        if has(.latitude) || has(.longitude) {
            assign(.latitude, to: PositionLayout.find(.north, in: columns, among: free))
            assign(.longitude, to: PositionLayout.find(.east, in: columns, among: free))
            return
        }
        do {
            switch try PositionLayout.find(in: columns, among: free, isProjected: isProjected) {
            case .pair(let north, let east): (targets[north], targets[east]) = (.part(.latitude), .part(.longitude))
            case .single(let index): targets[index] = .part(.position)
            case nil: break
            }
        } catch {
            question = error
        }
    }

    /// Gives each part the first column that has one of its `usualNames`.
    mutating func assignByName(_ parts: [ColumnTarget.Part], if fits: (ColumnSample) -> Bool = { _ in true }) {
        for part in parts {
            let named = part.usualNames.flatMap { name in free.filter { columns[$0].heading.headingKey == name } }
            assign(part, to: named.first { fits(columns[$0]) })
        }
    }

    mutating func findTheRestByName() {
        assignByName([.id, .title, .description, .createdAt, .status, .cleanedAt, .photo])
        findTimeBesideDate()
    }

    mutating func findTheRest(for form: ReportForm) {
        assignByName([.id, .description, .status, .cleanedAt])
        let (row, unclaimed) = (ColumnWords.row, free.filter { form.field(headed: columns[$0].heading) == nil })
        func first(_ matches: (ColumnSample) -> Bool) -> Int? {
            unclaimed.first { targets[$0] == nil && matches(columns[$0]) }
        }

        assign(
            .id,
            to: first {
                $0.says(ColumnWords.id, beside: row) && !$0.values.isEmpty && Set($0.values).count == $0.values.count
            })
        // Where a file has both, "subject" is the department or the topic.
        assignByName([.title]) { $0.words != ["subject"] }
        assign(.title, to: first { $0.says("title", beside: row) })
        assignByName([.title])
        assign(.title, to: first { $0.says(ColumnWords.title, beside: row) })
        assign(.description, to: first { $0.says(ColumnWords.description, beside: row) })
        // "State" may also be a part of an address.
        assign(
            .status,
            to: first { $0.says(ColumnWords.status, beside: row) && $0.holds { StatusWords.meaning(of: $0) != nil } })
        findDates(among: unclaimed)
        if !has(.photo) {
            for index in unclaimed where targets[index] == nil && columns[index].holds({ $0.photoNames != nil }) {
                targets[index] = .part(.photo)
            }
            assignByName([.photo])
        }
        // This goes by the heading alone, so that next month's file is read in the same way.
        let field = form.fields.first {
            $0.kind.hasChoices && $0.key.plainWords.contains(where: ColumnWords.category.contains)
        }
        guard let field, !(targets + taken).contains(.field(field.key)),
            !columns.contains(where: { form.field(headed: $0.heading)?.key == field.key })
        else { return }
        let category = first { $0.says(ColumnWords.category, beside: row) || $0.words == ["service", "name"] }
        if let category { targets[category] = .field(field.key) }
    }

    private mutating func findDates(among unclaimed: [Int]) {
        let isDate = { (text: String) in ParsedTime.isDate(text) || Int(text) != nil && (try? ParsedTime(text)) != nil }
        var candidates: [Int] {
            unclaimed.filter { index in
                let column = columns[index]
                let isNamed =
                    column.mentions(ColumnWords.date) || column.mentions(ColumnWords.time) || column.words.count == 1
                return targets[index] == nil && !column.mentions(ColumnWords.otherMoments)
                    && (column.holds(isDate) || Self.looksLikeDates(column) || column.values.isEmpty && isNamed)
            }
        }
        for words in ColumnWords.endings { assign(.cleanedAt, to: candidates.first { columns[$0].mentions(words) }) }
        assignByName([.createdAt]) { $0.holds(isDate) }

        let dated = candidates.filter { index in !ColumnWords.endings.contains(where: columns[index].mentions) }
        let ranks =
            ColumnWords.beginnings.map { words in dated.filter { columns[$0].mentions(words) } } + [
                dated.filter { columns[$0].says(ColumnWords.date, beside: ColumnWords.dateFillers) },
                dated.filter { columns[$0].says(ColumnWords.time, beside: ColumnWords.dateFillers) },
                dated.filter { columns[$0].mentions(ColumnWords.date) && !columns[$0].values.isEmpty },
            ]
        let filled = ranks.map { $0.filter { !columns[$0].values.isEmpty } }
        // Where two are as good, neither is taken, and `ColumnMap` asks.
        if let best = (filled + ranks).first(where: { !$0.isEmpty }) {
            assign(.createdAt, to: best.count == 1 ? best.first : nil)
        } else {
            assignByName([.createdAt])
        }
        findTimeBesideDate()
        guard let date = targets.firstIndex(of: .part(.createdAt)),
            !columns[date].values.contains(where: { $0.contains(":") })
        else { return }
        let clocks = free.filter { index in
            let column = columns[index]
            let rest = column.words.filter { !ColumnWords.time.contains($0) && !ColumnWords.dateFillers.contains($0) }
            return column.mentions(ColumnWords.time) && rest.allSatisfy(columns[date].words.contains)
                && column.holds {
                    $0.asClockTime.contains(":") && (try? ParsedTime("2000-01-01 \($0.asClockTime)")) != nil
                }
        }
        assign(.timeOfDay, to: clocks.first)
    }

    private mutating func findTimeBesideDate() {
        guard let date = targets.firstIndex(of: .part(.createdAt)), columns[date].heading.headingKey.hasPrefix("date")
        else { return }
        assign(.timeOfDay, to: free.first { columns[$0].heading.headingKey == "time" })
    }

    private var free: [Int] { targets.indices.filter { targets[$0] == nil } }

    private func has(_ part: ColumnTarget.Part) -> Bool { targets.contains(.part(part)) || taken.contains(.part(part)) }

    private mutating func assign(_ part: ColumnTarget.Part, to index: Int?) {
        if let index, !has(part) { targets[index] = .part(part) }
    }
}
