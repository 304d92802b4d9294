import HTML
import TrigpointAPI
import TrigpointServices

extension TaskState {
    var badge: HTML { Tag.span("badge task-state", .data("state", rawValue)) { label } }

}
