import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addProjectAPI(_ services: Services) {
        let (projects, members, invitations) = (services.projects, services.members, services.invitations)

        add(API.presets) { _ in Page(items: Preset.all) }
        add(API.projects) { context in try await projects.projects(context.page, as: context.caller) }
        add(API.createProject) { context, draft in try await projects.create(draft, as: context.caller) }
        add(API.project) { context in try await projects.project(context.slug, as: context.caller) }
        add(API.copyProject) { context, copy in
            try await services.projects.copy(context.slug, to: copy, as: context.caller)
        }
        add(API.editProject) { context, edit in try await projects.edit(context.slug, edit, as: context.caller) }

        let deletion = services.projectDeletion
        add(API.deleteProject) { context in try await deletion.delete(context.slug, as: context.caller) }
        add(API.deletedProjects) { context in try await deletion.deleted(context.page, as: context.caller) }
        add(API.restoreProject) { context in try await deletion.restore(context.slug, as: context.caller) }

        add(API.members) { context in try await members.members(of: context.slug, context.page, as: context.caller) }
        add(API.importMembers) { context, file in
            try await members.importMembers(
                from: file, options: FileOptions(context.request.query), to: context.slug, as: context.caller)
        }
        add(API.setMember) { context, edit in
            try await members.set(edit.role, of: context.path(.user), in: context.slug, as: context.caller)
        }
        add(API.removeMember) { context in
            try await members.remove(context.path(.user), from: context.slug, as: context.caller)
        }

        add(API.invitations) { context in
            Page(items: try await invitations.invitations(to: context.slug, as: context.caller))
        }
        add(API.createInvitation) { context, request in
            try await invitations.create(request, to: context.slug, as: context.caller)
        }
        add(API.revokeInvitation) { context in
            try await invitations.revoke(context.path(.invitation), to: context.slug, as: context.caller)
        }
        add(API.createLetters) { context, request in
            try await invitations.letters(request, in: context.slug, context.page, as: context.caller)
        }
        add(API.mailInvitation) { context in
            try await invitations.mailAgain(to: context.path(.user), in: context.slug, as: context.caller)
        }
        add(API.invitationOffer) { _, request in try await invitations.offer(request.secret) }
        add(API.join) { context, request in try await invitations.join(request, as: context.caller) }
    }
}
