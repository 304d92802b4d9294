import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The part of a report's page where people vote, share, flag and comment.
struct ReactionsSection {
    let project: Project
    let report: Report
    let comments: Page<ReportComment>
    let caller: Caller
    /// The submitted comment form, if it was rejected.
    let sent: Form

    private var isPublished: Bool { report.withheld == nil && report.deletedAt == nil }

    private var isOwn: Bool { caller.user != nil && report.author?.id == caller.user?.id }

    private var takesFlags: Bool { isPublished && (project.isPublic || project.has(.flags)) }

    @HTMLBuilder var html: HTML {
        let preview = LinkPreview(of: report, in: project)
        if project.hasReactions || project.has(.flags) || preview != nil {
            Tag.section("panel", .id("reactions"), .aria("label", localized("Reactions"))) {
                if project.has(.votes), isPublished, project.settings.resultAt == nil, !(isOwn && project.has(.contest))
                {
                    voting
                }
                if let summary = report.reactions?.summary(in: project).nonEmpty { Tag.small { summary } }
                if let preview { preview.shareButtons(origin: caller.origin) }
                Tag.div("actions") {
                    if project.has(.feed), isPublished {
                        Tag.a(.href(FieldAppLink.feed(of: project, post: report.id))) { localized("Open in the app") }
                    }
                    if takesFlags, !isOwn { flagLink(nil) }
                    if project.grants(.reviewer), project.isModerated, report.deletedAt == nil {
                        rulingButtons(report, comment: nil, in: project, isCase: report.withheld != nil, from: .report)
                    }
                }
            }
        }
        if project.has(.comments) || !comments.items.isEmpty { commentPanel }
    }

    private func url(_ page: PathTemplate, _ arguments: Argument...) -> String {
        page.filled(with: [Argument(.project, project.slug), Argument(.report, report.id)] + arguments)
    }

    /// The page where an unauthenticated visitor joins or signs in, before returning to the report.
    private var joinOrSignInURL: String {
        let next = Argument(.next, url(Pages.report))
        return project.isOpen ? Pages.participate.url(project, next) : Pages.signIn.filled(with: next)
    }

    private var voting: HTML {
        guard caller.user != nil else {
            return Tag.div("actions") {
                Tag.a("button", .href(joinOrSignInURL)) {
                    project.isOpen ? localized("Join to vote") : localized("Sign in to vote")
                }
            }
        }
        return Tag.form("actions", .method("post"), .action(url(Pages.vote))) {
            for (value, label) in [(1, localized("▲ Vote up")), (-1, localized("▼ Vote down"))] {
                let isChosen = report.reactions?.ownVote == value

                Tag.button(
                    "button vote", .name("value"), .value(String(isChosen ? 0 : value)),
                    .aria("pressed", String(isChosen))
                ) {
                    label
                }
            }
        }
    }

    private func flagLink(_ comment: ReportComment.ID?) -> HTML {
        Tag.a(.href(url(Pages.flag, Argument(.comment, comment)))) {
            localized("Flag")
        }
    }

    private var commentPanel: HTML {
        let form = sent.ifSent(with: "comment").prefilled(["comment": ReportComment.ID().description])
        return Tag.section("panel", .id("comments")) {
            Tag.h2 { localized("Comments") }
            Tag.ul("rows comments") { for comment in comments.items { row(comment) } }
            nextPageLink(
                Pages.report, cursor: comments.nextCursor,
                [Argument(.project, project.slug), Argument(.report, report.id)])
            if project.has(.comments), isPublished, caller.user == nil {
                Tag.a("button", .href(joinOrSignInURL)) {
                    project.isOpen ? localized("Join to comment") : localized("Sign in to comment")
                }
            } else if project.has(.comments), isPublished {
                Form(values: form.values, problem: form.problem, idSuffix: "-comment").asCommentForm(
                    to: url(Pages.comments))
            }
        }
    }

    private func row(_ comment: ReportComment) -> HTML {
        Tag.li {
            Tag.div("row-text") {
                Tag.small {
                    comment.author.link(in: project)
                    " · \(comment.createdAt.readable(in: project))"
                }
                Tag.p("prose") { comment.text }
            }
            Tag.div("actions") {
                if let withheld = comment.withheld { badge(withheld.label) }
                if comment.author.id == caller.user?.id {
                    actionButton(
                        localized("Delete"), to: url(Pages.deleteComment, Argument(.comment, comment.id)),
                        style: "danger",
                        confirm: localized("Delete your comment?"))
                } else if project.grants(.reviewer) {
                    rulingButtons(report, comment: comment, in: project, isCase: comment.withheld != nil, from: .report)
                } else if takesFlags {
                    flagLink(comment.id)
                }
            }
        }
    }
}

extension Form {
    fileprivate func asCommentForm(to url: String) -> HTML {
        post(to: url, button: localized("Comment")) {
            hidden("comment")
            textArea("text", localized("Your comment"))
        }
    }
}
