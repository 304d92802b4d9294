extension API {
    private static let mailPath: PathTemplate = "\(prefix: projectPath)/mail"

    public static let sendMail = Endpoint<MailRequest, Mail>(
        "sendMail", .post, mailPath, statuses: [202],
        "Queues a mail with the reports' photos and values. A repeat with the same id sends nothing. For members.")
    public static let mails = Endpoint<NoBody, Page<Mail>>(
        "listMail", .get, mailPath, query: paging, "Your mail of the last 30 days, newest first. Owners see everyone's."
    )
    public static let mail = Endpoint<NoBody, Mail>(
        "getMail", .get, "\(prefix: mailPath)/\(.mail)", "How far a mail has come. For its sender and for owners.")
    public static let withdrawMail = Endpoint<NoBody, Mail>(
        "withdrawMail", .post, "\(prefix: mailPath)/\(.mail)/withdraw",
        "Ends a mail's link, and stops what has not been sent yet. For its sender and for owners.")
}

extension Parameter<Mail.ID> {
    public static let mail = Self("mail", "The mail's id.")
}

extension Event.Action {
    public static let reportMailed: Self = "report.mailed"
}
