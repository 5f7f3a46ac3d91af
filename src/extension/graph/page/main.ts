// The entry of the graph's page, which runs in a webview.
import cytoscape from 'cytoscape';

cytoscape({ container: document.getElementById('graph') });
