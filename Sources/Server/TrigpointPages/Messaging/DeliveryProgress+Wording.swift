import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension DeliveryProgress {
    var badge: HTML { Tag.span("badge", .data("delivery", state.description)) { stateLabel } }

    private var stateLabel: String {
        switch state {
        case .waiting: localized("Waiting")
        case .retrying: localized("Retrying")
        case .sent: localized("Sent")
        case .failed: localized("Failed")
        default: state.description.asLabel
        }
    }

    /// Returns the error, the number of attempts and the time of the next retry, or nil if there is nothing to add.
    func explanation(in project: Project) -> String? {
        let sentences = [
            error, attempts > 1 ? localized("Tried \(attempts) times.") : nil,
            nextAttemptAt.map { localized("Next try: \($0.readable(in: project)).") },
        ]
        return sentences.compactMap(\.self).joined(separator: " ").nonEmpty
    }
}

/// Wraps a part of a page that the browser refreshes while any of the deliveries is pending.
func autoRefreshing(following deliveries: [DeliveryProgress], @HTMLBuilder content: () -> HTML) -> HTML {
    let pending = deliveries.filter(\.isPending)
    let seconds = pending.isEmpty ? nil : pending.contains { $0.state == .waiting } ? "1" : "5"
    return Tag.div("deliveries", .data("refreshes", seconds), content: content)
}
