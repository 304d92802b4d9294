import TrigpointAPI
import TrigpointCommon

extension ReportDetail {
    package var byline: String {
        let time = report.createdAt.readable(in: project)
        if report.isUndated == true { return localized("Imported on \(time), with no date of its own") }
        return report.author.map { localized("Added by \($0.shownName) on \(time)") } ?? localized("Added on \(time)")
    }

    /// The report's values in the order of its form, followed by those that the form has no field for.
    package var valueFacts: [Fact?] {
        let others = report.fields.filter { form[$0.key] == nil }.sorted { $0.key < $1.key }
        return form.fields.map(fact)
            + others.map { key, value in
                Fact(
                    key == "status" ? localized("Former status") : key.asLabel, value.description,
                    source: localized("Private"))
            }
    }

    private func fact(_ field: FormField) -> Fact? {
        guard let value = report.fields[field.key] else { return nil }
        let date = field.kind == .date ? CalendarDate(value.description)?.readable : nil
        let time = field.kind == .time ? LocalTime(String(value.description.prefix(19)))?.readable : nil
        var fact = Fact(
            field.shownTitle,
            date ?? time ?? (field.kind == .yesNo ? value.description.translatedWord : value.description),
            source: field.isPrivate || project.privateFields?.contains(field.key) == true ? localized("Private") : nil)
        if field.kind == .text || field.kind.hasChoices {
            let texts = if case .list(let list) = value { list } else { [value.description] }
            fact?.links = texts.map { text in
                let filter = Argument(Parameter<String>("field.\(field.key)", ""), text)
                return Fact.Link(
                    text: field.kind.hasChoices ? text.translatedWord : text, url: Pages.timeline.url(project, filter),
                    title: localized("Show its timeline"))
            }
        }
        return fact
    }

}
