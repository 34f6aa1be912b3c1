"""JupyterLab, with kernels that are forks."""

if __name__ == "__main__":
    from jupyter_client.provisioning import local_provisioner
    from jupyterlab.labapp import main

    from tests import forks

    local_provisioner.launch_kernel = forks.launch_kernel
    main()
