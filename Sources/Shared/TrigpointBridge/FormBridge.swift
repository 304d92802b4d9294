// Core's form rules for the field app. Forms and values have the keys that the API gives them.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

/// The current form. It is kept between checks, because a form can hold long lists.
nonisolated(unsafe) private var form = ReportForm(key: "", name: "", fields: [])
/// A cache for each field that allows other choices: its last value, and the choices that the value matched.
nonisolated(unsafe) private var lookups: [String: (value: FieldValue?, choices: [String])] = [:]

/// Tells whether a report must fill in the form. Takes a report's `after`. Answers whether it `is_held_to_form`.
@_expose(wasm, "form_purpose") @_cdecl("form_purpose")
public func describePurpose() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        .object([("is_held_to_form", .flag(ReportPurpose(isAfterAnother: request["after"].text != nil).requiresForm))])
    }
}

/// Sets the form that later checks use. Answers with each field's `title` and `is_automatic`, and the `defaults`.
@_expose(wasm, "form_open") @_cdecl("form_open")
public func openForm() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        form.fields = request["fields"].items.map { FormField($0) }
        lookups = [:]
        let fields = form.fields.map { field -> (key: String, value: Message) in
            (
                field.key,
                Message.object([("title", .text(field.title)), ("is_automatic", .flag(field.kind.isAutomatic))])
            )
        }
        return .object([("fields", .object(fields)), ("defaults", Message(form.defaults))])
    }
}

/// Validates a report against the form. Takes a report's `title`, `description` and `fields`, `requires_title`, and for
/// an edit the `previous` report. Answers with `values`, `hidden`, and `complaints` under the names that the server's
/// problems give in `field`. Each has its English `message`, its `reason` and its `arguments`.
@_expose(wasm, "form_check") @_cdecl("form_check")
public func checkForm() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        var complaints: [(key: String, value: Message)] = []
        func complain(_ complaint: ValidationError, of name: String) {
            complaints.append((name, Message(complaint)))
        }

        let previous = request["previous"]
        let isTitleNew = request["title"].text != previous["title"].text
        if request["requires_title"].isTrue, isTitleNew, FieldValue(request["title"])?.isBlank ?? true {
            complain(.required, of: "title")
        }
        for (name, limit) in [("title", TextLimit.title), ("description", TextLimit.text)] {
            do throws(ValidationError) { _ = try request[name].text?.checked(maxLength: limit) } catch {
                complain(error, of: name)
            }
        }
        let (typed, stored, isNew) = (
            request["fields"].fieldValues, previous["fields"].fieldValues, previous.entries.isEmpty
        )
        let form = narrowedForm(for: typed)
        let given = form.droppingHidden(from: typed, editing: stored, fillingDefaults: isNew)
        let check = isNew ? form.check(given, fillingDefaults: true) : form.check(changing: stored, to: given)
        for fault in check.faults { complain(fault.complaint, of: "fields.\(fault.key)") }
        return .object([
            ("values", Message(check.values)), ("hidden", .list(check.hidden.map { .text($0) })),
            ("complaints", .object(complaints)),
        ])
    }
}

/// The form with each open list cut down to what was chosen from it, which judges these values the same.
///
/// The app checks at every key, and finding that a value is not among 10,000 choices takes too long for that.
private func narrowedForm(for values: [String: FieldValue]) -> ReportForm {
    var narrowed = form
    for (index, field) in form.fields.enumerated() where field.allowsOtherChoices {
        let value = values[field.key]
        if lookups[field.key]?.value != value {
            let read = value.flatMap { try? field.read($0) }
            let choices = if case .list(let list) = read { list } else { [read?.description ?? ""] }
            lookups[field.key] = (value, choices)
        }
        narrowed.fields[index].choices = lookups[field.key]?.choices ?? []
    }
    return narrowed
}

extension FormField {
    /// Only what the rules need.
    fileprivate init(_ message: Message) {
        let condition = message["shown_when"]
        self.init(
            message["key"].text ?? "", Kind(message["kind"].text ?? ""), label: message["label"].text,
            isRequired: message["is_required"].isTrue, defaultValue: FieldValue(message["default"]),
            minimum: FieldValue(message["minimum"]), maximum: FieldValue(message["maximum"]),
            choices: message["choices"].items.compactMap { $0.text },
            allowsOtherChoices: message["allows_other_choices"].isTrue,
            shownWhen: FieldValue(condition["value"]).map { Condition(field: condition["field"].text ?? "", value: $0) }
        )
    }
}

extension FieldValue {
    fileprivate init?(_ message: Message) {
        switch message {
        case .text(let text): self = .text(text)
        case .number(let number): self = .number(number)
        case .flag(let flag): self = .flag(flag)
        case .list(let items): self = .list(items.compactMap { $0.text })
        case .null, .object: return nil
        }
    }
}

extension Message {
    fileprivate var fieldValues: [String: FieldValue] {
        entries.reduce(into: [:]) { $0[$1.key] = FieldValue($1.value) }
    }

    fileprivate init(_ error: ValidationError) {
        var arguments: [(key: String, value: Message)] = []
        for (name, value) in error.arguments { arguments.append((name, .text(value))) }
        self = .object([
            ("message", .text(error.description)), ("reason", .text(error.reason)), ("arguments", .object(arguments)),
        ])
    }

    fileprivate init(_ values: [String: FieldValue]) {
        self = .object(
            values.map { key, value -> (key: String, value: Message) in
                switch value {
                case .text(let text): (key, .text(text))
                case .number(let number): (key, .number(number))
                case .flag(let flag): (key, .flag(flag))
                case .list(let texts): (key, .list(texts.map { .text($0) }))
                }
            })
    }
}
