import Foundation
import HTML
import TrigpointAPI

/// What a report's page and its card in the work list both show.
extension Dossier {
    var byline: String {
        let time = report.createdAt.readable(in: project)
        return report.author.map { say("Added by \($0.name) on \(time)") } ?? say("Added on \(time)")
    }

    /// A photo, large. Members see its marks, and reviewers can change them.
    @HTMLBuilder func picture(_ photo: Photo, number: Int, loading: String? = nil) -> HTML {
        // Browsers agree on how to turn a JPEG upright, so there the original can add detail when zooming in.
        let sharper = photo.mediaType == "image/jpeg" ? photo.originalURL : nil
        Tag.a(.href(photo.previewURL), .data("zooms", sharper ?? ""), .title(say("Zoom in"))) {
            Tag.img(
                .src(photo.previewURL), .alt(say("Photo \(number) of \(report.headline)")), .width(photo.width),
                .height(photo.height), .loading(loading))
            if project.grants(.viewer) { Overlay(photo).html }
        }
        if project.grants(.viewer) {
            Tag.div("mark-tools") {
                Tag.label("check") {
                    Tag.input(.type("checkbox"), .checked())
                    "Show marks"
                }
                if project.grants(.reviewer), report.deletedAt == nil {
                    let url = API.annotations.path.url(project, Argument(.photo, photo.id))
                    Tag.button("button needs-script", .type("button"), .data("annotates", url)) { "Annotate" }
                }
            }
        }
    }

    @HTMLBuilder var descriptionAndVoiceNote: HTML {
        if !report.properties.description.isEmpty { Tag.p("prose") { report.properties.description } }
        if let note = report.voiceNote {
            let seconds = max(Int(exactly: note.durationS.rounded()) ?? 0, 1)
            let label = "Voice note, \(seconds / 60):" + String(format: "%02d", seconds % 60)
            Tag.div("voice-note") {
                Tag.small(.aria("hidden", "true")) { label }
                Tag.audio(.src(note.url), .controls(), .preload("metadata"), .aria("label", label))
            }
        }
    }

    /// The values in the order of their form, then those that it does not know.
    var valueFacts: [Fact?] {
        let others = report.fields.filter { form[$0.key] == nil }.sorted { $0.key < $1.key }
        return form.fields.map(fact)
            + others.map { key, value in
                Fact(
                    key == "status" ? say("Former status") : key.asLabel, value.description,
                    source: say("Private"))
            }
    }

    private func fact(_ field: FormField) -> Fact? {
        guard let value = report.fields[field.key] else { return nil }
        let date = field.kind == .date ? CalendarDate(value.description)?.readable : nil
        let time = field.kind == .time ? LocalTime(String(value.description.prefix(19)))?.readable : nil
        var fact = Fact(
            field.shownTitle,
            date ?? time ?? (field.kind == .yesNo ? value.description.translatedWord : value.description),
            source: field.isPrivate || project.privateFields?.contains(field.key) == true ? say("Private") : nil)
        if field.kind == .text || field.kind.hasChoices {
            let texts = if case .list(let list) = value { list } else { [value.description] }
            fact?.markup = HTML {
                for (index, text) in texts.enumerated() {
                    if index > 0 { ", " }
                    let filter = Argument(Parameter<String>("field.\(field.key)", ""), text)
                    Tag.a(.href(Pages.timeline.url(project, filter)), .title(say("Show its timeline"))) {
                        field.kind.hasChoices ? text.translatedWord : text
                    }
                }
            }
        }
        return fact
    }
}
