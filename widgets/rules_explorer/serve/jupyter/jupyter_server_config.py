"""The settings of every server of ours. An option on the command line overrides them."""

from rules_explorer.serve.app_page import prepare
from rules_explorer.serve.haste import CompileOnce, PromptSocket
from rules_explorer.serve.spare_kernel import KernelsWithSpare
from rules_explorer.ui.page.folder import account

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.VoilaConfiguration.template = "rules-explorer"
c.VoilaConfiguration.prelaunch_hook = prepare
c.VoilaExporter.preprocessors = [CompileOnce]
c.VoilaExporter.optimistic_validation = True  # once, and not after each of a dozen steps
c.Voila.kernel_websocket_connection_class = PromptSocket
c.ServerApp.kernel_websocket_connection_class = PromptSocket
if not account():  # on a school's hub, a spare for each student would cost too much memory
    c.VoilaConfiguration.multi_kernel_manager_class = KernelsWithSpare
    c.ServerApp.kernel_manager_class = KernelsWithSpare

# Every open page has a kernel. This ends that of a page which went without a word, and no others.
c.MappingKernelManager.cull_idle_timeout = 600
c.MappingKernelManager.cull_interval = 60
# Restarted behind a page's back, a kernel would look well and know none of the page's widgets.
c.KernelRestarter.restart_limit = 0

c.LabApp.expose_app_in_browser = True  # for page/lost_server.js, which runs a lesson again
# Each of these would ask another host.
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
c.LabApp.news_url = None
