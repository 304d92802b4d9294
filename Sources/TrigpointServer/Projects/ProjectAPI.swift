import TrigpointAPI

extension Routes {
    mutating func addProjectAPI(_ features: Features) {
        let (projects, members, invitations) = (features.projects, features.members, features.invitations)

        add(API.presets) { _ in Page(items: Preset.all) }
        add(API.projects) { call in try await projects.projects(call.page, as: call.caller) }
        add(API.createProject) { call, draft in try await projects.create(draft, as: call.caller) }
        add(API.project) { call in try await projects.project(call.slug, as: call.caller) }
        add(API.editProject) { call, edit in try await projects.edit(call.slug, edit, as: call.caller) }

        let deletion = features.projectDeletion
        add(API.deleteProject) { call in try await deletion.delete(call.slug, as: call.caller) }
        add(API.deletedProjects) { call in try await deletion.deleted(call.page, as: call.caller) }
        add(API.restoreProject) { call in try await deletion.restore(call.slug, as: call.caller) }

        add(API.members) { call in try await members.members(of: call.slug, call.page, as: call.caller) }
        add(API.setMember) { call, edit in
            try await members.set(edit.role, of: call.path(.user), in: call.slug, as: call.caller)
        }
        add(API.removeMember) { call in try await members.remove(call.path(.user), from: call.slug, as: call.caller) }

        add(API.invitations) { call in Page(items: try await invitations.invitations(to: call.slug, as: call.caller)) }
        add(API.createInvitation) { call, request in
            try await invitations.create(request, to: call.slug, as: call.caller)
        }
        add(API.revokeInvitation) { call in
            try await invitations.revoke(call.path(.invitation), to: call.slug, as: call.caller)
        }
        add(API.join) { call, request in try await invitations.join(request, as: call.caller) }
    }
}
