"""A throw-away Zotero profile that calls nobody and can be scripted."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

Pref = bool | int | str

QUIET_PREFS: dict[str, Pref] = {
    # Calls to the outside.
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "extensions.zotero.automaticScraperUpdates": False,
    "extensions.zotero.reportTranslationFailure": False,
    "extensions.zotero.retractions.enabled": False,
    "extensions.zotero.streaming.enabled": False,
    "extensions.zotero.sync.autoSync": False,
    "extensions.zotero.triggerProxyAuthentication": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "toolkit.telemetry.enabled": False,
    # First-run pages, banners and installers.
    "extensions.autoDisableScopes": 0,
    "extensions.zotero.backup.numBackups": 0,
    "extensions.zotero.firstRun.skipFirefoxProfileAccessCheck": True,
    "extensions.zotero.firstRun2": False,
    "extensions.zotero.firstRunGuidance": False,
    "extensions.zotero.showPostUpgradeBanner": False,
    "extensions.zotero.sync.reminder.autoSync.enabled": False,
    "extensions.zotero.sync.reminder.setUp.enabled": False,
    "extensions.zoteroMacWordIntegration.skipInstallation": True,
    "extensions.zoteroOpenOfficeIntegration.skipInstallation": True,
    "extensions.zoteroWinWordIntegration.skipInstallation": True,
    # Marionette would otherwise set a browser's test preferences, which no user has.
    "remote.prefs.recommended": False,
}

# Marionette opens no session before Firefox's "started" signal, which Zotero never sends.
_READY_ID = "ready@tests.trigpoint.invalid"
_READY_BOOTSTRAP = """
function install() {}
function uninstall() {}
function shutdown() {}
function startup() {
  Zotero.uiReadyPromise.then(() =>
    Services.obs.notifyObservers(null, "browser-idle-startup-tasks-finished"));
}
"""


def write_profile(profile: Path, prefs: Mapping[str, Pref]) -> None:
    (profile / "extensions").mkdir(parents=True, exist_ok=True)
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in prefs.items())
    )
    ready = profile / "extensions" / f"{_READY_ID}.xpi"
    if ready.exists():
        return
    application = {
        "id": _READY_ID,
        "update_url": "https://tests.trigpoint.invalid/updates.json",
        "strict_max_version": "*",
    }
    manifest = {
        "manifest_version": 2,
        "name": "Ready signal for tests",
        "version": "1",
        "applications": {"zotero": application},
    }
    with zipfile.ZipFile(ready, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("bootstrap.js", _READY_BOOTSTRAP)
