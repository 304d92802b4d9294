import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A kind of problem that can be reported. There is one for each form, and one for each choice of the form's category,
/// which is its first public choice field.
package struct Open311Service: Sendable {
    let code: String
    let form: ReportForm
    let category: (field: String, choice: String)?

    var name: String { category?.choice.asLabel ?? form.name }

    package var summary: Open311Document {
        .record([
            "service_code": .text(code), "service_name": .text(name),
            "description": .text(category == nil ? "Anything else." : name),
            "metadata": .flag(form.fields.contains(where: isQuestion)), "type": .text("realtime"),
            "keywords": .text(category?.choice),
            "group": .text(form.name),
        ])
    }

    package var definition: Open311Document {
        let types: [FormField.Kind: String] = [
            .longText: "text", .number: "number", .date: "datetime", .yesNo: "singlevaluelist",
            .choice: "singlevaluelist", .choices: "multivaluelist",
        ]
        let attributes = zip(1..., questions).map { order, field -> Open311Document in
            let values = (field.kind == .yesNo ? ["yes", "no"] : field.choices).map {
                Open311Document.record(["key": .text($0), "name": .text($0.asLabel)])
            }
            return .record([
                "variable": .flag(true), "code": .text(field.key), "datatype": .text(types[field.kind] ?? "string"),
                "required": .flag(field.isRequired && field.shownWhen == nil && field.defaultValue == nil),
                "datatype_description": .text(field.help), "order": .number(Double(order)),
                "description": .text(field.title),
                "values": .list("value", values),
            ])
        }
        return .record(["service_code": .text(code), "attributes": .list("attribute", attributes)])
    }

    private var questions: [FormField] { form.fields.filter(isQuestion) }

    private func isQuestion(_ field: FormField) -> Bool { !field.kind.isAutomatic && field.key != category?.field }
}
