import HTML
import TrigpointAPI
import TrigpointServices

extension FieldTask {
    var stateBadge: HTML { Tag.span("badge task-state", .data("state", state.rawValue)) { stateLabel } }
}
