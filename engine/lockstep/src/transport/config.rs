//! How QUIC and TLS are set up.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use quinn_proto::congestion::NewRenoConfig;
use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn_proto::{ClientConfig, ServerConfig, TransportConfig};
use ring::rand::SystemRandom;
use ring::signature::Ed25519KeyPair;
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::sign::CertifiedKey;
use rustls::{DigitallySignedStruct, PeerIncompatible, SignatureScheme, version};

use super::credentials::{Credentials, MatchKey};

/// No UDP payload is longer. Every route that carries QUIC takes this much in one piece.
pub(super) const LONGEST_DATAGRAM: u16 = 1200;
/// No message is longer. ggrs puts up to 33 turns of about 1 KiB into one.
pub(super) const LONGEST_MESSAGE: u32 = 1 << 16;
/// How many messages that are too long for a datagram may be on their way at once.
const STREAMS: u32 = 8;
const CONGESTION_WINDOW: u64 = 1 << 20;

/// What all of a session's connections share.
pub(super) struct Config {
    pub(super) client: ClientConfig,
    pub(super) server: Arc<ServerConfig>,
    pub(super) credentials: Credentials,
}

impl Config {
    pub(super) fn new(key: MatchKey) -> Result<Self, Box<dyn Error>> {
        const NO_RANDOM: &str = "the system gives no random numbers";
        let random = SystemRandom::new();
        #[allow(
            deprecated,
            reason = "ring builds quickly, and orders need no post-quantum secrecy"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());

        // TLS wants a server to have a key pair. This one lasts for a session, and identifies nobody.
        let pair = Ed25519KeyPair::generate_pkcs8(&random).or(Err(NO_RANDOM))?;
        let private = PrivatePkcs8KeyDer::from(pair.as_ref().to_vec());
        let private = provider.key_provider.load_private_key(private.into())?;
        let public = private.public_key().ok_or("the key pair has no public key")?.to_vec();
        let pair = Arc::new(CertifiedKey::new(vec![public.into()], private));
        let mut server = rustls::ServerConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&[&version::TLS13])?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(pair)));
        server.send_tls13_tickets = 0;

        let mut client = rustls::ClientConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&[&version::TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(AnyPublicKey(provider)))
            .with_no_client_auth();
        client.resumption = Resumption::disabled();

        let transport = Arc::new(transport());
        let mut server = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(server)?));
        server.transport_config(Arc::clone(&transport)).migration(false);
        let mut client = ClientConfig::new(Arc::new(QuicClientConfig::try_from(client)?));
        client.transport_config(transport);
        let credentials = Credentials::new(key, &random).ok_or(NO_RANDOM)?;
        Ok(Self { client, server: Arc::new(server), credentials })
    }
}

fn transport() -> TransportConfig {
    // A match waits for its slowest link, which limits the traffic by itself. A window that shrank
    // during an outage would hold back the keep-alives after it, and get a sound peer dropped.
    let mut congestion = NewRenoConfig::default();
    congestion.initial_window(CONGESTION_WINDOW).loss_reduction_factor(1.0);
    let mut config = TransportConfig::default();
    config
        .congestion_controller_factory(Arc::new(congestion))
        .persistent_congestion_threshold(1 << 16)
        .initial_mtu(LONGEST_DATAGRAM)
        .mtu_discovery_config(None)
        .initial_rtt(Duration::from_millis(100))
        .max_idle_timeout(None)
        .max_concurrent_bidi_streams(1_u32.into())
        .max_concurrent_uni_streams(STREAMS.into())
        .stream_receive_window(LONGEST_MESSAGE.into());
    config
}

/// Accepts a server that holds the private half of whatever key it shows. Who it is, it proves
/// afterwards by its [`Credentials`].
#[derive(Debug)]
struct AnyPublicKey(Arc<CryptoProvider>);

impl ServerCertVerifier for AnyPublicKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = &self.0.signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
